// How a system's particles are drawn.
#include <algorithm>

#include "effect/model.h"
#include "formats/quarks/translation.h"

namespace brazier::quarks {
namespace {

// three.js's own numbers.
constexpr int kReverseSubtract = 102;
constexpr int kZero = 200, kOne = 201, kSource = 202, kOneMinusSource = 203, kSourceAlpha = 204,
              kOneMinusSourceAlpha = 205, kDestination = 208;
constexpr int kClamp = 1001, kMirror = 1002, kNearest = 1003;
enum class Blending : std::uint8_t { None, Normal, Additive, Subtractive, Multiply, Custom };

std::string_view blend_of(SystemImport& to, const Node& material, bool is_inline, Json& sprite) {
    const bool bare = is_inline && !material["texture"];
    const auto blending = static_cast<Blending>(std::clamp(material["blending"].number_or(bare ? 2 : 1), 0.0, 5.0));
    switch (blending) {
        case Blending::None: return "opaque";
        case Blending::Normal: return material["transparent"].boolean_or(is_inline) ? "normal" : "opaque";
        case Blending::Additive: return "additive";
        case Blending::Subtractive: return "subtract";
        case Blending::Multiply: return "multiply";
        case Blending::Custom: break;
    }
    const double source = material["blendSrc"].number_or(kSourceAlpha);
    const double destination = material["blendDst"].number_or(kOneMinusSourceAlpha);
    if (source == kOne) sprite["premultiplied"] = true;
    if (source == kDestination || (source == kZero && destination == kSource)) return "multiply";
    if (material["blendEquation"].number_or(0) == kReverseSubtract ||
        (source == kZero && destination == kOneMinusSource))
        return "subtract";
    if ((source != kSourceAlpha && source != kOne) || (destination != kOne && destination != kOneMinusSourceAlpha))
        to.warn("its custom blend factors are replaced by the nearest, ", destination == kOne ? "additive" : "normal");
    return destination == kOne ? "additive" : "normal";
}

void translate_material(SystemImport& to, Json& sprite) {
    const auto found = to.assets.find("materials", to.system["material"]);
    const Node material = found.value_or(to.system);  // Older files keep these in the system itself.
    const std::string_view blend = blend_of(to, material, !found, sprite);
    sprite["blend"] = blend;
    if (material["premultipliedAlpha"].boolean_or(false)) sprite["premultiplied"] = true;
    if (const double side = material["side"].number_or(found ? 0 : 2);
        side != 2 && (to.mode == Mode::Mesh || to.mode == Mode::Horizontal))
        sprite["sides"] = side == 1 ? "back" : "front";
    const std::string_view type = found ? material["type"].text_or("") : "";
    if (to.mode == Mode::Mesh && (type == "MeshStandardMaterial" || type == "MeshPhysicalMaterial"))
        sprite["lit"] = true;
    if (const double cutoff = material["alphaTest"].number_or(0); cutoff > 0) sprite["cutoff"] = std::min(cutoff, 1.0);
    if (!material["depthTest"].boolean_or(true)) sprite["depthTest"] = false;

    const auto texture = to.assets.find("textures", material[found ? "map" : "texture"]);
    if (!texture) return;
    try {
        sprite["texture"] = to.assets.adopt_image(*texture);
    } catch (const MissingFile& error) {
        to.warn("its image cannot be used, so its sprites are plain: ", error.what());
    } catch (const Error& error) {
        (*texture)["image"].refuse(error.what());
    }
    if (!(*texture)["flipY"].boolean_or(true)) sprite["flip"] = true;
    if ((*texture)["magFilter"].number_or(0) == kNearest) sprite["smooth"] = false;
    const auto wrap = (*texture)["wrap"].list_or_none();
    if (!wrap.empty() && wrap[0].number() != kClamp) sprite["wrap"] = wrap[0].number() == kMirror ? "mirror" : "repeat";
}

void translate_flipbook(SystemImport& to, Json& sprite) {
    const double columns = std::max(std::round(to.system["uTileCount"].number_or(1)), 1.0);
    const double rows = std::max(std::round(to.system["vTileCount"].number_or(1)), 1.0);
    if (!sprite.contains("texture") || columns * rows == 1) return;
    Json frame = value(to, to.system["startTileIndex"], "0");
    for (const Node& behavior : to.system["behaviors"].list_or_none()) {
        // Any other generator does nothing there.
        if (behavior["type"].text() == "FrameOverLife" && behavior["frame"]["type"].text() == "PiecewiseBezier")
            frame = value(to, behavior["frame"]);
    }
    sprite["flipbook"] = {
        {"columns", columns}, {"rows", rows}, {"frame", frame}, {"blend", to.system["blendTiles"].boolean_or(false)}};
}

/// A centred rectangle with the whole texture on it stays a sprite, and its size is returned. Any other is a mesh.
vec2 translate_geometry(SystemImport& to) {
    const auto geometry = to.assets.find("geometries", to.system["instancingGeometry"]);
    if (!geometry) return vec2(1);
    const std::vector<Corner> corners = triangles_of(*geometry);
    if (corners.empty()) {
        to.warn("its geometry, a ", in_quotes((*geometry)["type"].text()), ", cannot be used, and is drawn as a quad");
        return vec2(1);
    }
    const vec2 size = 2.0F * glm::abs(vec2(corners[0].position));
    const auto in_place = [size](const Corner& corner) {
        return glm::distance(corner.position, vec3((corner.uv - 0.5F) * size, 0)) < 1e-5F &&
               glm::abs(corner.uv - 0.5F) == vec2(0.5F);
    };
    if (corners.size() == 6 && std::ranges::all_of(corners, in_place)) return size;

    const auto own_axes = [&to](vec3 v) { return list_of(to.mode == Mode::Mesh ? vec3(v.x, v.z, -v.y) : v); };
    const bool has_normals =
        std::ranges::none_of(corners, [](const Corner& corner) { return corner.normal == vec3(0); });
    Json mesh = {{"type", "triangles"}, {"positions", Json::list()}};
    for (const Corner& corner : corners) {
        mesh["positions"].push_back(own_axes(corner.position));
        mesh["uvs"].push_back(Json::list({as_float(corner.uv.x), as_float(1 - corner.uv.y)}));
        if (has_normals) mesh["normals"].push_back(own_axes(corner.normal));
    }
    to.emitter["mesh"] = std::move(mesh);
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
        if (behavior["type"].text() != "WidthOverLength") continue;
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
    Json sprite = {{"look", "plain"}};
    translate_material(to, sprite);
    translate_flipbook(to, sprite);

    if (to.system["softParticles"].boolean_or(false)) {
        const double near = to.system["softNearFade"].number_or(0);
        sprite["soft"] = Json::list({as_float(near), as_float(std::max(to.system["softFarFade"].number_or(0), near))});
    }
    const double order = std::clamp<double>(std::round(to.system["renderOrder"].number_or(0)), kFirstOrder, kLastOrder);
    if (order != 0) sprite["order"] = order;
    if (to.mode == Mode::Trail) {
        translate_trail(to, std::move(sprite));
        return;
    }

    vec2 scale = translate_geometry(to);
    if (to.mode == Mode::Stretched) scale *= translate_stretch(to, sprite);
    if (to.mode == Mode::Horizontal) sprite["facing"] = "flat";
    if (to.mode == Mode::Vertical) sprite["facing"] = "upright";
    if (scale != vec2(1)) sprite["scale"] = Json::list({as_float(scale.x), as_float(scale.y)});
    to.emitter["sprite"] = sprite;
    if (to.mode == Mode::Mesh) translate_turns(to);
}

}  // namespace brazier::quarks
