// How a system's particles are drawn.
#include <algorithm>

#include "formats/quarks/geometry.h"
#include "formats/quarks/translation.h"

namespace brazier::quarks {
namespace {

void translate_flipbook(SystemImport& to, Json& sprite) {
    const double columns = std::max(std::round(to.system["uTileCount"].number_or(1)), 1.0);
    const double rows = std::max(std::round(to.system["vTileCount"].number_or(1)), 1.0);
    if (!sprite.contains("texture") || columns * rows == 1) return;
    Json frame = value(to, to.system["startTileIndex"], "0");
    Interval frames = reach_of(to, to.system["startTileIndex"]);
    for (const Node& behavior : to.system["behaviors"].list_or_none()) {
        // Any other generator does nothing there.
        if (type_of(behavior) == "FrameOverLife" && type_of(behavior["frame"]) == "PiecewiseBezier") {
            frame = value(to, behavior["frame"]);
            frames = range_of(behavior["frame"]);
        }
    }
    // Only a texture that repeats begins again after its last frame.
    const bool blends = to.flag(to.system["blendTiles"]);
    if (const double count = columns * rows; !sprite.contains("wrap"))
        frame = held_within(std::move(frame), frames, 0, blends ? count - 1 : count - 0.001);
    sprite["flipbook"] = {{"columns", columns}, {"rows", rows}, {"frame", frame}, {"blend", blends}};
}

/// The size of a centred rectangle with the whole texture on it, if that is what the triangles are.
std::optional<vec2> size_as_quad(const TriangleList& list) {
    if (list.size() != 2) return std::nullopt;
    const dvec2 size = 2.0 * glm::abs(dvec2(list.vertices[list.indices[0]].position));
    const auto in_place = [&](std::uint32_t index) {
        const Vertex& corner = list.vertices[index];
        return glm::distance(corner.position, dvec3((corner.uv - 0.5) * size, 0)) < 1e-5 &&
               glm::abs(corner.uv - 0.5) == dvec2(0.5);
    };
    return std::ranges::all_of(list.indices, in_place) ? std::optional(vec2(size)) : std::nullopt;
}

/// A plain quad stays a sprite, and its size is returned. Any other geometry is a mesh. One with nothing to draw has no
/// size.
vec2 translate_geometry(SystemImport& to) {
    const auto geometry = to.asset(Table::Geometries, to.system["instancingGeometry"], "it is drawn as a quad");
    const auto list = geometry ? triangles_of(to, *geometry) : std::nullopt;
    if (!list) return vec2(1);
    if (list->size() == 0) {
        to.warn("its geometry has no triangles, so nothing is drawn");
        return vec2(0);
    }
    if (const auto size = size_as_quad(*list)) return *size;

    // A billboard is flat, whatever its geometry.
    constexpr mat3 kFlattened(1, 0, 0, 0, 1, 0, 0, 0, 0);
    to.emitter["mesh"] = mesh_of(to, *list, to.mode == Mode::Mesh ? kToYUp : kFlattened, VertexParts::Surface);
    if (to.mode == Mode::Mesh && to.emitter.contains("proportions"))
        std::swap(to.emitter["proportions"][1], to.emitter["proportions"][2]);
    return vec2(1);
}

void translate_trail(SystemImport& to, Json sprite) {
    const Node settings = to.system["rendererEmitterSettings"];
    const Json steps = settings["startLength"] ? value(to, settings["startLength"], "0") : Json(30);
    for (const char* ignored : {"cutoff", "depthTest", "soft"}) sprite.erase(ignored);
    if (sprite["blend"] == "opaque") sprite["blend"] = "additive";
    Json trail = {{"length", times(steps, 1 / kFramesPerSecond)},
                  {"points", 64},
                  {"width", 1},
                  {"opacity", 1},
                  {"sprite", sprite}};
    for (const Node& behavior : to.system["behaviors"].list_or_none()) {
        if (type_of(behavior) != "WidthOverLength") continue;
        trail["width"] = value(to, behavior["width"]);
        trail["inheritSize"] = false;
    }
    if (to.pinned) trail["space"] = "world";
    to.emitter["trail"] = std::move(trail);
    to.emitter["sprite"] = false;
}

/// The quad trails behind its particle, and is sized by the mean of the particle's width and height.
vec2 translate_stretch(SystemImport& to, Json& sprite) {
    const Node settings = to.system["rendererEmitterSettings"];
    const Node old_factor = to.system["speedFactor"];
    const double speed_factor = old_factor.number_or(settings["speedFactor"].number_or(0));
    const double length_factor = old_factor ? 0 : settings["lengthFactor"].number_or(0);
    const vec2 node = glm::max(glm::abs(vec2(to.scale)), 1e-6F);
    const vec2 mean = (node.x + node.y) / 2 / node;

    Json stretch = as_float(mean.x * (speed_factor == 0 ? 0.001 : speed_factor));
    if (const Json& motion = to.emitter["motion"]; motion.contains("speedOverLife") && motion["speedOverLife"] != 0) {
        // SpeedOverLife does not shorten a streak there, as it does here.
        const std::string pace = to.name("pace", Json(motion["speedOverLife"]));
        to.emitter["motion"]["speedOverLife"] = pace;
        stretch = concat(stretch.compact(), " / max(abs(", pace, "), 0.01)");
    }
    sprite["stretch"] = stretch;
    sprite["pivot"] = Json::list({0, 0.5});
    return mean * vec2(length_factor, 1);
}

}  // namespace

void translate_sprite(SystemImport& to) {
    vec2 scale = to.mode == Mode::Trail ? vec2(1) : translate_geometry(to);
    Json sprite = translate_material(to, to.system["material"]);
    translate_flipbook(to, sprite);

    if (to.flag(to.system["softParticles"])) {
        const double near = to.system["softNearFade"].number_or(0);
        sprite["soft"] = Json::list({as_float(near), as_float(std::max(to.system["softFarFade"].number_or(0), near))});
    }
    if (to.order != 0) sprite["order"] = to.order;
    if (to.mode == Mode::Trail) {
        translate_trail(to, std::move(sprite));
        return;
    }

    if (to.mode == Mode::Stretched) scale *= translate_stretch(to, sprite);
    if (to.mode == Mode::Horizontal) sprite["facing"] = "flat";
    if (to.mode == Mode::Vertical) sprite["facing"] = "upright";
    if (scale != vec2(1)) sprite["scale"] = Json::list({as_float(scale.x), as_float(scale.y)});
    to.emitter["sprite"] = sprite;
    if (to.mode == Mode::Mesh) translate_turns(to);
}

}  // namespace brazier::quarks
