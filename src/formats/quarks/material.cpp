// A three.js material as the fields of a sprite.
#include <algorithm>

#include "formats/quarks/javascript/coercion.h"
#include "formats/quarks/translation.h"

namespace brazier::quarks {
namespace {

// three.js's own numbers.
constexpr int kAdd = 100, kReverseSubtract = 102, kMin = 103, kMax = 104;
constexpr int kZero = 200, kOne = 201, kSource = 202, kOneMinusSource = 203, kSourceAlpha = 204,
              kOneMinusSourceAlpha = 205, kDestination = 208;
constexpr int kRepeat = 1000, kMirror = 1002, kNearest = 1003;
enum class Blending : std::uint8_t { None, Normal, Additive, Subtractive, Multiply, Custom };

/// A texture's constants may be given by name.
bool is_constant(const Node& node, int number, std::string_view name) {
    const bool is_named = node.is_text() && (node.text().ends_with("Wrapping") || node.text().ends_with("Filter"));
    return is_named ? node.text() == name : node.number_or(0) == number;
}

std::string_view custom_blend(SystemImport& to, const Node& material, Json& sprite) {
    const double source = material["blendSrc"].number_or(kSourceAlpha);
    const double destination = material["blendDst"].number_or(kOneMinusSourceAlpha);
    const double equation = material["blendEquation"].number_or(kAdd);
    if (source == kOne) sprite["premultiplied"] = true;
    if (source == kDestination || (source == kZero && destination == kSource)) return "multiply";
    if (equation == kReverseSubtract || (source == kZero && destination == kOneMinusSource)) return "subtract";
    if (equation == kAdd && source == kOne && destination == kZero) return "opaque";

    // Those that only ever brighten, as "screen" and "lighten" do, are nearest to adding.
    const bool brightens = destination == kOne || destination == kOneMinusSource || equation == kMax;
    std::string_view nearest = brightens ? "additive" : "normal";
    if (equation == kMin) nearest = "multiply";
    if (equation != kAdd || (source != kSourceAlpha && source != kOne) ||
        (destination != kOne && destination != kOneMinusSourceAlpha))
        to.warn("its custom blend factors are replaced by the nearest, ", nearest);
    return nearest;
}

std::string_view blend_of(SystemImport& to, const Node& material, bool is_inline, Json& sprite) {
    const bool bare = is_inline && !material["texture"];
    const Node transparent = material["transparent"];
    const bool is_transparent = transparent ? to.flag(transparent) : is_inline || type_of(material) == "SpriteMaterial";
    switch (static_cast<Blending>(std::clamp(material["blending"].number_or(bare ? 2 : 1), 0.0, 5.0))) {
        case Blending::None: return "opaque";
        case Blending::Normal: return is_transparent ? "normal" : "opaque";
        case Blending::Additive: return "additive";
        case Blending::Subtractive: return "subtract";
        case Blending::Multiply: return "multiply";
        case Blending::Custom: break;
    }
    return custom_blend(to, material, sprite);
}

void translate_texture(SystemImport& to, const Node& texture, Json& sprite) {
    constexpr std::string_view kPlain = "its sprites are plain";
    const Node uuid = texture["image"];
    if (uuid_of(uuid).empty())
        to.warn("its texture ", in_quotes(uuid_of(texture["uuid"])), " names no image, so ", kPlain);
    const auto image = to.asset(Table::Images, uuid, kPlain);
    if (!image) return;
    const auto do_without = [&](const Error& error) {
        to.warn("its image ", in_quotes(uuid_of(uuid)), " cannot be used, so ", kPlain, ": ", error.what());
    };
    try {
        sprite["texture"] = to.assets.adopt_image(*image);
    } catch (const MissingFile& error) {
        do_without(error);
    } catch (const Error& error) {
        if (!to.is_prop) uuid.refuse(error.what());
        do_without(error);
    }
    if (!to.flag(texture["flipY"], true)) sprite["flip"] = true;
    if (is_constant(texture["magFilter"], kNearest, "NearestFilter")) sprite["smooth"] = false;
    const auto wrap = texture["wrap"].list_or_none();
    if (!wrap.empty() && is_constant(wrap[0], kRepeat, "RepeatWrapping")) sprite["wrap"] = "repeat";
    if (!wrap.empty() && is_constant(wrap[0], kMirror, "MirroredRepeatWrapping")) sprite["wrap"] = "mirror";
}

/// The material's own colour and opacity.
Json tint_of(const Node& material) {
    const Node hex = material["color"];
    const auto bits =
        static_cast<std::uint32_t>(hex.is_number() ? std::clamp(hex.number(), 0.0, 1.0 * 0xffffff) : 0xffffff);
    const vec3 color = vec3(bits >> 16U, (bits >> 8U) & 255U, bits & 255U) / 255.0F;
    return list_of(vec4(color, std::clamp(material["opacity"].number_or(1), 0.0, 1.0)));
}

}  // namespace

Json translate_material(SystemImport& to, const Node& uuid) {
    Json sprite = {{"look", "plain"}};
    const auto found = to.asset(Table::Materials, uuid, "it is drawn with the default one");
    const Node material = found.value_or(to.system);  // Older files keep these in the system itself.
    const std::string_view blend = blend_of(to, material, !found && !to.is_prop, sprite);
    sprite["blend"] = blend;
    if (to.flag(material["premultipliedAlpha"])) sprite["premultiplied"] = true;
    // A sprite that faces the camera has only a front.
    if (const double side = material["side"].number_or(found ? 0 : 2);
        side != 2 && (to.mode == Mode::Mesh || to.mode == Mode::Horizontal || to.emitter.contains("mesh")))
        sprite["sides"] = side == 1 ? "back" : "front";
    if (const double cutoff = material["alphaTest"].number_or(0); cutoff > 0) sprite["cutoff"] = std::min(cutoff, 1.0);
    if (!to.flag(material["depthTest"], true)) sprite["depthTest"] = false;

    // three.quarks draws particles with a shader of its own, which has no use for the material's colour, unless they
    // are lit.
    const std::string_view type = found ? material["type"].text_or("") : "";
    const bool is_lit =
        type == "MeshStandardMaterial" || type == "MeshPhysicalMaterial" ||
        (to.is_prop && (type == "MeshLambertMaterial" || type == "MeshPhongMaterial" || type == "MeshToonMaterial"));
    if (to.mode == Mode::Mesh && is_lit) sprite["lit"] = true;
    if (const Json tint = tint_of(material); (to.is_prop || sprite.contains("lit")) && tint != list_of(vec4(1)))
        to.emitter["color"] = Json{{"product", Json::list({to.emitter["color"], tint})}};

    if (const auto texture = to.asset(Table::Textures, material[found ? "map" : "texture"], "its sprites are plain"))
        translate_texture(to, *texture, sprite);
    return sprite;
}

}  // namespace brazier::quarks
