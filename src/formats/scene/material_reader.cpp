#include "formats/scene/material_reader.h"

#include "formats/scene/values.h"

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
    read(fields["width"], stone.width, kSmallestLength, kLongestLength);
    read(fields["height"], stone.height, kSmallestLength, kLongestLength);
    read(fields["bond"], stone.bond, 0, 1);
    read(fields["darkest"], stone.darkest);
    read(fields["lightest"], stone.lightest);
    read(fields["mortar"], stone.mortar);
    read(fields["joint"], stone.joint, 0, kLongestLength);
    read(fields["bevel"], stone.bevel, 0, kLongestLength);
    read(fields["bevelShade"], stone.bevel_shade, 0, 1);
    read(fields["grain"], stone.grain, 0, 1);
    read(fields["byUv"], stone.by_uv);
    fields.refuse_unknown();
    return stone;
}

Texture read_texture(const Node& node, ImageCache& images) {
    constexpr auto kWraps = std::to_array<std::string_view>({"repeat", "mirror", "clamp"});
    const auto image = [&images](const Node& url) {
        const std::string_view text = url.text();
        return blaming(url, [&] { return images.get(text); });
    };
    if (!node) return {};
    if (node.is_text()) return {.image = image(node)};

    Fields fields(node);
    Texture texture{.image = image(fields["image"])};
    if (const Node wrap = fields["wrap"]) texture.wrap_u = texture.wrap_v = static_cast<Wrap>(wrap.choice(kWraps));
    read(fields["smooth"], texture.smooth);
    fields.refuse_unknown();
    return texture;
}

}  // namespace

MaterialData read_material(const Node& node, ImageCache& images) {
    Fields fields(node);
    MaterialData material;
    read(fields["color"], material.color);
    read(fields["roughness"], material.roughness, 0, 1);
    read(fields["metalness"], material.metalness, 0, 1);
    if (const Node stone = fields["stone"]) material.stone = read_stone(stone);

    read(fields["emissive"], material.emissive);
    read(fields["emissiveStrength"], material.emissive_strength, 0, kStrongest);
    read(fields["flicker"], material.flicker);
    read(fields["emissiveFacing"], material.emissive_facing);
    if (const Node range = fields["emissiveRange"]) {
        const std::vector<Node> ends = range.list(2, 2);
        read(ends[0].present(), material.emissive_from, -1, 1);
        material.emissive_to =
            std::max(material.emissive_from, static_cast<float>(ends[1].number(ends[0].number(), 1)));
    }

    material.color_map = read_texture(fields["colorMap"], images);
    material.emissive_map = read_texture(fields["emissiveMap"], images);
    material.metal_roughness_map = read_texture(fields["metalRoughnessMap"], images);
    material.normal_map = read_texture(fields["normalMap"], images);
    read(fields["uvScale"], material.uv_scale);
    read(fields["uvOffset"], material.uv_offset);

    read(fields["transparent"], material.transparent);
    read(fields["cutoff"], material.cutoff, 0, 1);
    read(fields["twoSided"], material.two_sided);
    read(fields["unlit"], material.unlit);
    read(fields["castsShadow"], material.casts_shadow);
    fields.refuse_unknown();
    return material;
}

Environment read_environment(const Node& node) {
    Environment environment;
    Fields fields(node);
    Fields sun(fields["sun"]);
    Fields sky(fields["sky"]);
    Fields fog(fields["fog"]);

    const Node direction = sun["direction"];
    read(direction, environment.sun.direction);
    if (glm::length(to_glm(environment.sun.direction)) < 1e-6F) direction.refuse("a direction cannot have zero length");
    read(sun["color"], environment.sun.color);
    read(sun["intensity"], environment.sun.intensity, 0, kStrongest);
    read(sun["shadows"], environment.sun.shadows);
    read(sun["shadowDistance"], environment.sun.shadow_distance, kSmallestLength, kLongestLength);

    read(sky["color"], environment.sky.color);
    read(sky["ground"], environment.sky.ground);
    read(sky["intensity"], environment.sky.intensity, 0, kStrongest);
    read(sky["backdrop"], environment.sky.backdrop);

    read(fog["color"], environment.fog.color);
    read(fog["density"], environment.fog.density, 0, kStrongest);
    read(fog["height"], environment.fog.height, -kLongestLength, kLongestLength);
    read(fog["thickness"], environment.fog.thickness, 0, kLongestLength);
    read(fog["glow"], environment.fog.glow, 0, kStrongest);
    for (const Fields* object : {&fields, &sun, &sky, &fog}) object->refuse_unknown();
    return environment;
}

}  // namespace brazier::scene
