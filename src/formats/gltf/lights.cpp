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

void add_lamp(const Node& light, const mat4& matrix, Model& model) {
    if (model.lights.size() == kMaxLights) fail(ErrorCode::BadFile, "there are more than ", kMaxLights, " lights");
    const float intensity = intensity_of(light);
    const double range = light["range"] ? light["range"].number(0) : std::sqrt(intensity / kFaintestLight);
    model.lights.push_back({.position = to_public(checked_position(to_public(matrix[3]))),
                            .color = color_of(light),
                            .intensity = intensity,
                            .range = static_cast<float>(std::clamp(range, kSmallestLength, kLongestLength))});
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
        if (type == "spot") file.warn("its spot lights shine all round");
        if (type == "directional") {
            add_sun(file, light, *tree.matrix(*node), model);
        } else {
            add_lamp(light, *tree.matrix(*node), model);
        }
    }
}

}  // namespace brazier::gltf
