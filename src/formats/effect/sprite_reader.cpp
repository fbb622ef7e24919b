#include "formats/effect/sprite_reader.h"

#include <glm/packing.hpp>

#include "formats/common/geometry_reader.h"
#include "formats/effect/field_readers.h"
#include "formats/effect/layering_reader.h"

namespace brazier {
namespace {

void read_flipbook(const Node& node, const ValueReader& values, Sprite& sprite) {
    Fields fields(node);
    if (const Node columns = fields["columns"]) sprite.columns = columns.integer(1, kMaxFrames);
    if (const Node rows = fields["rows"]) sprite.rows = rows.integer(1, static_cast<int>(kMaxFrames / sprite.columns));
    sprite.blend_frames = fields["blend"].boolean_or(static_cast<bool>(fields["motion"]));
    // Once through in a life. Blending ends on the last frame, and does not fade on into the first.
    sprite.frame = Expr::input(Op::Progress) * ((sprite.columns * sprite.rows) - (sprite.blend_frames ? 1 : 0));
    read_field(values, fields["frame"], sprite.frame);
    fields.refuse_unknown();
}

void read_image(Fields& fields, const ValueReader& values, const ImageSources& images, Sprite& sprite) {
    const Node image = fields["texture"];
    sprite.flipped = fields["flip"].boolean_or(false);
    if (image) sprite.texture = images.get(image, sprite.flipped);
    if (const Node flipbook = fields["flipbook"]) {
        if (!image && !fields["sixWay"]) flipbook.refuse("a flipbook needs a texture");
        read_flipbook(flipbook, values, sprite);
    }
    const Node scroll = fields["scroll"];
    const Node tiling = fields["tiling"];
    if (scroll) {
        const std::vector<Node> parts = scroll.list(2, 2);
        sprite.scroll = {values.value(parts[0], kInLife), values.value(parts[1], kInLife)};
    }
    if (tiling) sprite.tiling = read_numbers<2>(tiling);
    sprite.wrap =
        read_choice(fields["wrap"], scroll || tiling ? Wrap::Repeat : Wrap::Clamp, {"repeat", "mirror", "clamp"});
    sprite.smooth = fields["smooth"].boolean_or(true);
}

void read_look(Fields& fields, LookKind fallback, Sprite& sprite) {
    sprite.look = read_choice(fields["look"], sprite.texture || fields["sixWay"] ? LookKind::Plain : fallback,
                              {"plain", "glow", "ring", "flame", "puff", "star", "polygon"});
    const auto number = [&fields](std::string_view key, double initial, double maximum) {
        const Node node = fields[key];
        return static_cast<float>(node ? node.number(0.01, maximum) : initial);
    };
    constexpr std::array kFalloffs = {1.0, 2.0, 1.5, 0.8, 1.0, 1.5, 1.0};
    if (sprite.look != LookKind::Plain)
        sprite.falloff = number("falloff", kFalloffs[static_cast<std::size_t>(sprite.look)], 100);
    if (sprite.look == LookKind::Glow) sprite.look_shape = number("plateau", 1, 100);
    if (sprite.look == LookKind::Ring || sprite.look == LookKind::Polygon)
        sprite.look_shape = number("thickness", 0.25, 1);
    if (sprite.look != LookKind::Polygon) return;
    if (const Node corners = fields["corners"]) sprite.corners = corners.integer(3, 64);
}

void read_blending(Fields& fields, const ValueReader& values, Sprite& sprite) {
    const Node distortion = fields["distortion"];
    sprite.blend = distortion ? BlendMode::Distort
                              : read_choice(fields["blend"], sprite.blend,
                                            {"additive", "normal", "opaque", "multiply", "subtract"});
    read_field(values, distortion, sprite.distortion);
    // It shows the scene as it was before any particle, so it must lie under them all.
    if (const Node order = fields["order"]) sprite.order = order.integer(kFirstOrder, kLastOrder);
    sprite.premultiplied = fields["premultiplied"].boolean_or(false);
    sprite.lit = fields["lit"].boolean_or(fields["normalMap"] || fields["sixWay"]);
    sprite.depth_test = fields["depthTest"].boolean_or(true);
    if (const Node cutoff = fields["cutoff"]) sprite.cutoff = static_cast<float>(cutoff.number(0, 1));
    if (const Node soft = fields["soft"]) {
        sprite.soft = soft.is_list() ? read_numbers<2>(soft) : vec2(0, soft.number(0));
        if (sprite.soft.y < sprite.soft.x) soft.refuse("it must begin to show at the lesser distance");
    }
    read_field(values, fields["dissolve"], sprite.dissolve);
    if (const Node edge = fields["dissolveGlow"]) sprite.dissolve_glow = static_cast<float>(edge.number(0, 1000));
}

void read_decal(const Node& node, Sprite& sprite) {
    const Node own = node["decal"];
    Fields fields(own);
    sprite.decal_depth = 0.25F;
    read_into(fields["depth"], sprite.decal_depth, 0.001, 100);
    fields.refuse_unknown();
    for (const std::string_view key : {"soft", "distortion", "depthTest", "units", "stretch"}) {
        if (node[key]) node[key].refuse("a decal cannot have this");
    }
    if (sprite.lit) own.refuse(R"(a decal cannot be lit; with the blend "multiply", it takes its surface's light)");
    if (sprite.blend == BlendMode::Opaque) node["blend"].refuse(R"(a decal cannot be opaque; use "normal")");
    if (!node["facing"]) sprite.facing = Facing::Emitter;
    if (sprite.facing != Facing::Emitter && sprite.facing != Facing::Flat)
        node["facing"].refuse(R"(a decal's facing must be "emitter" or "flat")");
}

}  // namespace

Sprite read_sprite(const Node& node, const ValueReader& values, const ImageSources& images, LookKind plain_look,
                   Sprite sprite) {
    sprite.hidden = node.is_boolean() && !node.boolean();
    if (sprite.hidden) return sprite;
    Fields fields(node);
    read_image(fields, values, images, sprite);
    read_look(fields, plain_look, sprite);
    read_blending(fields, values, sprite);
    const Node stretch = fields["stretch"];
    sprite.facing = read_choice(fields["facing"], stretch ? Facing::Velocity : Facing::Camera,
                                {"camera", "flat", "upright", "velocity", "emitter", "heading"});
    if (stretch && sprite.facing != Facing::Velocity)
        stretch.refuse(R"(only a sprite whose facing is "velocity" can stretch)");
    read_field(values, stretch, sprite.stretch);
    sprite.sides = read_choice(fields["sides"], Sides::Both, {"both", "front", "back"});
    sprite.pixels = read_choice(fields["units"], false, {"metres", "pixels"});
    if (const Node pivot = fields["pivot"]) sprite.pivot = read_numbers<2>(pivot);
    if (const Node scale = fields["scale"]) sprite.scale = read_numbers<2>(scale);
    sprite.ribbon = fields["ribbon"].boolean_or(false);
    sprite.function = fields["function"].name();
    if (fields["decal"]) read_decal(node, sprite);
    const SharedImage texture = sprite.texture;
    read_layering(fields, images, sprite);
    fields.refuse_unknown();
    with_errors_at(node, [&] { images.cache.context().count_use(texture, sprite.use(false)); });
    return sprite;
}

void check_shading(const Node& sprite, Body body) {
    if (!sprite.is_object()) return;
    if (sprite["fresnel"] && body != Body::Triangles) sprite["fresnel"].refuse("this needs a mesh");
    for (const std::string_view key : {"normalMap", "sixWay", "decal"}) {
        if (sprite[key] && body != Body::Quad) sprite[key].refuse("only a plain sprite can have this");
    }
}

std::vector<CornerRecord> read_particle_mesh(const Node& node) {
    Fields fields(node);
    const Geometry mesh = read_geometry(node, fields);
    const std::size_t count = mesh.indices.empty() ? mesh.positions.size() : mesh.indices.size();
    if (count > 3 * kMaxParticleTriangles)
        node.refuse("a particle can have at most ", kMaxParticleTriangles, " triangles, not ", count / 3);
    const auto index = [&mesh](std::size_t corner) { return mesh.indices.empty() ? corner : mesh.indices[corner]; };
    const auto position = [&](std::size_t corner) { return to_glm(mesh.positions[index(corner)]); };

    std::vector<CornerRecord> corners;
    for (std::size_t corner = 0; corner < count; ++corner) {
        const std::size_t first = corner / 3 * 3;
        const vec3 normal = mesh.normals.empty() ? glm::cross(position(first + 1) - position(first),
                                                              position(first + 2) - position(first))
                                                 : to_glm(mesh.normals[index(corner)]);
        corners.push_back({.position = position(corner),
                           .normal = glm::packSnorm4x8(vec4(normal / std::max(glm::length(normal), 1e-18F), 0)),
                           .uv = mesh.uvs.empty() ? vec2(0.5F) : to_glm(mesh.uvs[index(corner)]),
                           .color = mesh.colors.empty() ? ~0U : glm::packUnorm4x8(to_glm(mesh.colors[index(corner)]))});
    }
    return corners;
}

Trail read_trail(const Node& node, const ValueReader& values, const ImageSources& images) {
    Fields fields(node);
    Trail trail;
    read_field(values, fields["length"], trail.length, kAtBirth);
    if (const Node points = fields["points"]) trail.points = points.integer(1, 256);
    read_field(values, fields["width"], trail.width);
    if (const Node color = fields["color"]) trail.color = values.color(color);
    read_field(values, fields["opacity"], trail.opacity);
    read_field(values, fields["brightness"], trail.brightness);
    trail.inherits_size = fields["inheritSize"].boolean_or(true);
    trail.inherits_color = fields["inheritColor"].boolean_or(true);
    trail.world_space = read_choice(fields["space"], false, {"particle", "world"});
    const Node sprite = fields["sprite"];
    trail.sprite = read_sprite(sprite, values, images, LookKind::Glow);
    check_shading(sprite, Body::Strip);
    if (trail.sprite.ribbon) sprite["ribbon"].refuse("a trail is a ribbon already");
    fields.refuse_unknown();
    return trail;
}

}  // namespace brazier
