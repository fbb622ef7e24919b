#include "formats/scene/material_reader.h"

#include "formats/common/values.h"

namespace brazier::scene {
namespace {

Stone read_stone(const Node& node) {
    constexpr auto kKinds = std::to_array<std::string_view>({"sandstone", "flagstone"});
    const auto preset = [&](const Node& name) {
        return name && name.choice(kKinds) == 1 ? Stone::flagstone() : Stone::sandstone();
    };
    if (node.is_text()) return preset(node);

    Fields fields(node);
    Stone stone = preset(fields["like"]);
    read_into(fields["width"], stone.width, kSmallestLength, kLongestLength);
    read_into(fields["height"], stone.height, kSmallestLength, kLongestLength);
    read_into(fields["bond"], stone.bond, 0, 1);
    read_into(fields["darkest"], stone.darkest);
    read_into(fields["lightest"], stone.lightest);
    read_into(fields["mortar"], stone.mortar);
    read_into(fields["joint"], stone.joint, 0, kLongestLength);
    read_into(fields["bevel"], stone.bevel, 0, kLongestLength);
    read_into(fields["bevelShade"], stone.bevel_shade, 0, 1);
    read_into(fields["grain"], stone.grain, 0, 1);
    read_into(fields["byUv"], stone.by_uv);
    fields.refuse_unknown();
    return stone;
}

Texture read_texture(const Node& node, ImageCache& images) {
    constexpr auto kWraps = std::to_array<std::string_view>({"repeat", "mirror", "clamp"});
    const auto image = [&images](const Node& url) {
        const std::string_view text = url.text();
        return with_errors_at(url, [&] { return images.get(text); });
    };
    if (!node) return {};
    if (node.is_text()) return {.image = image(node)};

    Fields fields(node);
    Texture texture{.image = image(fields["image"])};
    if (const Node wrap = fields["wrap"]) texture.wrap_u = texture.wrap_v = static_cast<Wrap>(wrap.choice(kWraps));
    read_into(fields["smooth"], texture.smooth);
    fields.refuse_unknown();
    return texture;
}

}  // namespace

MaterialData read_material(const Node& node, ImageCache& images) {
    Fields fields(node);
    MaterialData material;
    read_into(fields["color"], material.color);
    read_into(fields["roughness"], material.roughness, 0, 1);
    read_into(fields["metalness"], material.metalness, 0, 1);
    if (const Node stone = fields["stone"]) material.stone = read_stone(stone);

    read_into(fields["emissive"], material.emissive);
    read_into(fields["emissiveStrength"], material.emissive_strength, 0, kStrongest);
    read_into(fields["flicker"], material.flicker);
    read_into(fields["emissiveFacing"], material.emissive_facing);
    if (const Node range = fields["emissiveRange"]) {
        const std::vector<Node> ends = range.list(2, 2);
        read_into(ends[0].present(), material.emissive_from, -1, 1);
        material.emissive_to =
            std::max(material.emissive_from, static_cast<float>(ends[1].number(ends[0].number(), 1)));
    }

    material.color_map = read_texture(fields["colorMap"], images);
    material.emissive_map = read_texture(fields["emissiveMap"], images);
    material.metal_roughness_map = read_texture(fields["metalRoughnessMap"], images);
    material.normal_map = read_texture(fields["normalMap"], images);
    material.occlusion_map = read_texture(fields["occlusionMap"], images);
    read_into(fields["occlusionStrength"], material.occlusion_strength, 0, 1);
    read_into(fields["uvScale"], material.uv_scale);
    read_into(fields["uvOffset"], material.uv_offset);

    read_into(fields["transparent"], material.transparent);
    read_into(fields["cutoff"], material.cutoff, 0, 1);
    read_into(fields["twoSided"], material.two_sided);
    read_into(fields["unlit"], material.unlit);
    read_into(fields["castsShadow"], material.casts_shadow);
    fields.refuse_unknown();
    with_errors_at(node, [&] { images.context().count_uses(material); });
    return material;
}

Environment read_environment(const Node& node) {
    Environment environment;
    Fields fields(node);
    Fields sun(fields["sun"]);
    Fields sky(fields["sky"]);
    Fields fog(fields["fog"]);

    const Node direction = sun["direction"];
    read_into(direction, environment.sun.direction);
    if (glm::length(to_glm(environment.sun.direction)) < 1e-6F) direction.refuse("a direction cannot have zero length");
    read_into(sun["color"], environment.sun.color);
    read_into(sun["intensity"], environment.sun.intensity, 0, kStrongest);
    read_into(sun["shadows"], environment.sun.shadows);
    read_into(sun["shadowDistance"], environment.sun.shadow_distance, kSmallestLength, kLongestLength);

    read_into(sky["color"], environment.sky.color);
    read_into(sky["ground"], environment.sky.ground);
    read_into(sky["intensity"], environment.sky.intensity, 0, kStrongest);
    read_into(sky["backdrop"], environment.sky.backdrop);

    read_into(fog["color"], environment.fog.color);
    read_into(fog["density"], environment.fog.density, 0, kStrongest);
    read_into(fog["height"], environment.fog.height, -kLongestLength, kLongestLength);
    read_into(fog["thickness"], environment.fog.thickness, 0, kLongestLength);
    read_into(fog["glow"], environment.fog.glow, 0, kStrongest);
    for (const Fields* object : {&fields, &sun, &sky, &fog}) object->refuse_unknown();
    return environment;
}

}  // namespace brazier::scene
