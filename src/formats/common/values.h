// Readers of the small values that several formats have: vectors, colours, rotations and ids.
#pragma once

#include "brazier/material.hpp"
#include "core/linear_algebra.h"
#include "core/ranges.h"
#include "io/json/json.h"

namespace brazier {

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

/// A quaternion, or degrees about X, Y and Z, of which Z is applied first.
vec4 read_rotation(const Node& node);

/// "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa".
vec4 read_hex_color(const Node& node);

// Each of these leaves `into` as it is if the field is absent.
void read_into(const Node& node, float& into, double min, double max);
void read_into(const Node& node, std::uint32_t& into, int min, int max);
void read_into(const Node& node, bool& into);
void read_into(const Node& node, Vec2& into);
void read_into(const Node& node, Vec3& into);
/// "#rrggbb" and its like, or a list of three or four numbers.
void read_into(const Node& node, Color& into);
/// Degrees about X, Y and Z, of which Z is applied first; or four numbers, a quaternion.
void read_into(const Node& node, Quat& into);
void read_into(const Node& node, Flicker& into);
/// One number for all axes, or three.
void read_scale(const Node& node, Vec3& into);
/// A list of numbers from 0 to 31.
void read_layers(const Node& node, std::uint32_t& into);

/// A whole number, or its digits in quotes.
std::uint64_t read_id(const Node& node);

}  // namespace brazier
