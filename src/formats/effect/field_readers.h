// Small readers that the parts of an emitter share.
#pragma once

#include "formats/effect/value_reader.h"

namespace brazier {

/// What a field's curves run over by default: the emitter's cycle for what is fixed at birth, and otherwise the life.
inline constexpr Op kAtBirth = Op::Cycle;
inline constexpr Op kInLife = Op::Progress;

template <int Size>
glm::vec<Size, float> read_numbers(const Node& node) {
    glm::vec<Size, float> numbers;
    int axis = 0;
    for (const Node& item : node.list(Size, Size)) numbers[axis++] = static_cast<float>(item.number());
    return numbers;
}

template <int Size>
glm::vec<Size, float> read_direction(const Node& node) {
    const auto numbers = read_numbers<Size>(node);
    if (glm::length(numbers) < 1e-12F) node.refuse("this cannot be all zeros");
    return glm::normalize(numbers);
}

inline vec3 read_scale(const Node& node) {
    return node.is_list() ? read_numbers<3>(node) : vec3(static_cast<float>(node.number()));
}

/// A quaternion, or degrees about X, Y and Z, of which Z is applied first.
inline vec4 read_rotation(const Node& node) {
    if (node.list(3, 4).size() == 4) return read_direction<4>(node);
    const vec3 angles = read_numbers<3>(node) * static_cast<float>(kRadiansPerDegree);
    return compose(turn_about({1, 0, 0}, angles.x),
                   compose(turn_about({0, 1, 0}, angles.y), turn_about({0, 0, 1}, angles.z)));
}

template <class Enum, std::size_t Count>
Enum read_choice(const Node& node, Enum fallback,
                 const std::string_view (&names)[Count]) {  // NOLINT(*-avoid-c-arrays): takes a braced list.
    return node ? static_cast<Enum>(node.choice(names)) : fallback;
}

/// Leaves `field` as it is if `node` is absent.
template <class Field>
void read_field(const ValueReader& values, const Node& node, Field& field, Op over = kInLife) {
    if (!node) return;
    if constexpr (std::is_same_v<Field, Vector>) {
        field = values.vector(node, over);
    } else {
        field = values.value(node, over);
    }
}

}  // namespace brazier
