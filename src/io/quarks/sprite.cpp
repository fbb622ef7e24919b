// How a system's particles are drawn.
#include <algorithm>

#include "effect/model.h"
#include "io/quarks/translation.h"

namespace brazier::quarks {
namespace {

enum class Mode : std::uint8_t { Billboard, Stretched, Mesh, Trail, Horizontal, Vertical };
enum class Blending : std::uint8_t { None, Normal, Additive, Subtractive, Multiply, Custom };

std::string_view blend_of(Translation& to, const Node& material, bool is_inline) {
    constexpr int kOne = 201;
    constexpr int kSourceAlpha = 204;
    constexpr int kOneMinusSourceAlpha = 205;
    const bool bare = is_inline && !material["texture"];
    const auto blending = static_cast<Blending>(std::clamp(material["blending"].number_or(bare ? 2 : 1), 0.0, 5.0));
    if (material["premultipliedAlpha"].boolean_or(false))
        to.warn("premultipliedAlpha is not supported, so colours are multiplied by alpha");
    switch (blending) {
        case Blending::None: return "opaque";
        case Blending::Normal: return material["transparent"].boolean_or(is_inline) ? "normal" : "opaque";
        case Blending::Additive: return "additive";
        case Blending::Custom: {
            const double destination = material["blendDst"].number_or(kOneMinusSourceAlpha);
            if (material["blendSrc"].number_or(kSourceAlpha) != kSourceAlpha ||
                (destination != kOne && destination != kOneMinusSourceAlpha)) {
                to.warn("its custom blend factors are replaced by the nearest, ",
                        destination == kOne ? "additive" : "normal");
            }
            return destination == kOne ? "additive" : "normal";
        }
        default:
            to.warn(blending == Blending::Multiply ? "multiply" : "subtractive",
                    " blending is not supported, and is replaced by normal");
    }
    return "normal";
}

void translate_material(Translation& to, Out& sprite) {
    const auto found = to.assets.find("materials", to.system["material"]);
    const Node material = found.value_or(to.system);  // Older files keep these in the system itself.
    sprite["blend"] = blend_of(to, material, !found);
    if (const double cutoff = material["alphaTest"].number_or(0); cutoff > 0) sprite["cutoff"] = std::min(cutoff, 1.0);
    if (!material["depthTest"].boolean_or(true)) sprite["depthTest"] = false;

    const auto texture = to.assets.find("textures", material[found ? "map" : "texture"]);
    if (!texture) return;
    try {
        sprite["texture"] = to.assets.adopt_image(*texture);
    } catch (const Error& error) {
        to.warn("its image cannot be used, so its sprites are plain: ", error.what());
    }
    if (!(*texture)["flipY"].boolean_or(true))
        to.warn("a texture with flipY off is not supported, and is drawn the other way up");
}

void translate_flipbook(Translation& to, Out& sprite) {
    const double columns = std::max(std::round(to.system["uTileCount"].number_or(1)), 1.0);
    const double rows = std::max(std::round(to.system["vTileCount"].number_or(1)), 1.0);
    if (!sprite.contains("texture") || columns * rows == 1) return;
    Out frame = value(to, to.system["startTileIndex"], "0");
    for (const Node& behavior : to.system["behaviors"].list_or_none()) {
        // Any other generator does nothing there.
        if (behavior["type"].text() == "FrameOverLife" && behavior["frame"]["type"].text() == "PiecewiseBezier")
            frame = value(to, behavior["frame"]);
    }
    sprite["flipbook"] = {
        {"columns", columns}, {"rows", rows}, {"frame", frame}, {"blend", to.system["blendTiles"].boolean_or(false)}};
}

/// The size of the rectangle that stands in for the system's geometry, and whether that is flat.
std::pair<vec2, bool> outline(Translation& to) {
    const auto geometry = to.assets.find("geometries", to.system["instancingGeometry"]);
    if (!geometry) return {vec2(1), true};
    const std::vector<vec3> corners = triangles_of(*geometry);
    vec3 reach(corners.empty() ? 0.5F : 0);
    for (const vec3 corner : corners) reach = glm::max(reach, glm::abs(corner));
    const bool is_quad = corners.size() == 6 && reach.z == 0;
    if (!is_quad) to.warn("its geometry is not a quad, and is drawn as one");
    return {2.0F * vec2(reach), is_quad};
}

/// The quad trails behind its particle, and is sized by the mean of the particle's width and height.
vec2 translate_stretch(Translation& to, Out& sprite) {
    const Node settings = to.system["rendererEmitterSettings"];
    const Node old_factor = to.system["speedFactor"];
    const double speed_factor = old_factor.number_or(settings["speedFactor"].number_or(0));
    const double length_factor = old_factor ? 0 : settings["lengthFactor"].number_or(0);
    const vec2 node = glm::max(glm::abs(vec2(to.scale)), 1e-6F);
    const vec2 mean = (node.x + node.y) / 2 / node;

    Out stretch = tidy(mean.x * (speed_factor == 0 ? 0.001 : speed_factor));
    if (const Out& motion = to.emitter["motion"]; motion.contains("speedOverLife") && motion["speedOverLife"] != 0) {
        // SpeedOverLife does not shorten a streak there, as it does here.
        const std::string pace = to.name("pace", Out(motion["speedOverLife"]));
        to.emitter["motion"]["speedOverLife"] = pace;
        stretch = concat(stretch.dump(), " / max(abs(", pace, "), 0.01)");
    }
    sprite["stretch"] = stretch;
    sprite["pivot"] = Out::array({0, 0.5});
    return mean * vec2(length_factor, 1);
}

}  // namespace

void translate_sprite(Translation& to) {
    Out sprite = {{"look", "plain"}};
    translate_material(to, sprite);
    translate_flipbook(to, sprite);

    const Node mode_number = to.system["renderMode"];
    const auto mode = static_cast<Mode>(mode_number ? mode_number.integer(0, 5) : 0);
    auto [scale, is_quad] = mode == Mode::Trail ? std::pair(vec2(1), true) : outline(to);
    if (mode == Mode::Stretched) scale *= translate_stretch(to, sprite);
    if (mode == Mode::Horizontal) sprite["facing"] = "flat";
    if (mode == Mode::Vertical) sprite["facing"] = "upright";
    if (mode == Mode::Mesh && is_quad) sprite["facing"] = "emitter";
    if (mode == Mode::Mesh) to.warn("the mesh render mode is not supported, so its particles are flat sprites");
    if (mode == Mode::Trail) to.warn("the trail render mode is not supported, so only the head of each trail is drawn");
    if (to.system["softParticles"].boolean_or(false))
        to.warn("soft particles are not supported, so its sprites have hard edges against scenery");

    if (scale != vec2(1)) sprite["scale"] = Out::array({tidy(scale.x), tidy(scale.y)});
    const double order = std::clamp<double>(std::round(to.system["renderOrder"].number_or(0)), kFirstOrder, kLastOrder);
    if (order != 0) sprite["order"] = order;
    to.emitter["sprite"] = sprite;
}

}  // namespace brazier::quarks
