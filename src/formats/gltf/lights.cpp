#include "formats/gltf/lights.h"

#include <numbers>

#include "core/color.h"
#include "core/ranges.h"
#include "formats/gltf/extensions.h"

namespace brazier::gltf {
namespace {

/// A light with no range ends where it gives this much, which is too little to see.
constexpr double kFaintestLight = 1.0 / 512;

Color color_of(const Node& light) {
    const auto [r, g, b] = numbers_or<3>(light["color"], {1, 1, 1}, 0, 1);
    return color_of_linear({r, g, b, 1});
}

/// At 1, ours turn a white surface white, which takes π lux.
float intensity_of(const Node& light) {
    const double given = light["intensity"] ? light["intensity"].number(0) : 1;
    return static_cast<float>(std::min(given / std::numbers::pi, kStrongest));
}

void add_sun(File& file, const Node& light, const mat4& matrix, Model& model) {
    const vec3 backward(matrix[2]);
    if (!std::isnormal(glm::length(backward))) light.refuse("its node is scaled so that it has no direction");
    const Sun sun{
        .direction = to_public(glm::normalize(backward)), .color = color_of(light), .intensity = intensity_of(light)};
    if (model.sun) file.warn("only the brightest of its directional lights is kept");
    if (!model.sun || sun.intensity > model.sun->intensity) model.sun = sun;
}

LightData point_of(const Node& light, const mat4& matrix) {
    const float intensity = intensity_of(light);
    const double range = light["range"] ? light["range"].number(0) : std::sqrt(intensity / kFaintestLight);
    return {.position = to_public(checked_position(to_public(matrix[3]))),
            .color = color_of(light),
            .intensity = intensity,
            .range = static_cast<float>(std::clamp(range, kSmallestLength, kLongestLength))};
}

/// Exporters round their angles past the ends of glTF's ranges, so those are clamped.
LightData spot_of(const Node& light, const mat4& matrix) {
    const auto degrees = [&](std::string_view name, double otherwise) {
        const Node radians = light["spot"][name];
        return radians ? radians.number(0) / kRadiansPerDegree : otherwise;
    };
    const double angle = std::clamp(degrees("outerConeAngle", 45), kNarrowestCone, kWidestCone);
    LightData spot = point_of(light, matrix);
    spot.angle = static_cast<float>(angle);
    spot.penumbra = static_cast<float>(std::max(1 - (degrees("innerConeAngle", 0) / angle), 0.0));
    const vec3 backward(matrix[2]);
    if (std::isnormal(glm::length(backward))) {
        spot.direction = to_public(-glm::normalize(backward));
    } else {
        spot.intensity = 0;  // A scale of zero has left it no direction to shine in.
    }
    return spot;
}

}  // namespace

void read_lights(File& file, const NodeTree& tree, Model& model) {
    constexpr auto kTypes = std::to_array<std::string_view>({"point", "spot", "directional"});
    const std::vector<Node> lights = file.root()["extensions"][kPunctualLights]["lights"].list_or_none();
    for (const Node* node : tree.nodes()) {
        const Node index = (*node)["extensions"][kPunctualLights]["light"];
        if (!index) continue;
        if (lights.empty()) index.refuse("the file has no lights");
        const Node& light = lights[static_cast<std::size_t>(index.integer(0, static_cast<int>(lights.size()) - 1))];
        const std::string_view type = kTypes[light["type"].choice(kTypes)];
        const mat4 matrix = *tree.matrix(*node);
        if (type == "directional") {
            add_sun(file, light, matrix, model);
            continue;
        }
        if (model.lights.size() == kMaxLights) fail(ErrorCode::BadFile, "there are more than ", kMaxLights, " lights");
        model.lights.push_back(type == "spot" ? spot_of(light, matrix) : point_of(light, matrix));
    }
}

}  // namespace brazier::gltf
