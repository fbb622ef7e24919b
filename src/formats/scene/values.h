// The small values of a scene file. Each `read` leaves `into` as it is if the field is absent.
#pragma once

#include "brazier/material.hpp"
#include "core/linear_algebra.h"
#include "core/ranges.h"
#include "io/json/json.h"

namespace brazier::scene {

void read(const Node& node, float& into, double min, double max);
void read(const Node& node, std::uint32_t& into, int min, int max);
void read(const Node& node, bool& into);
void read(const Node& node, Vec2& into);
void read(const Node& node, Vec3& into);
/// "#rrggbb" and its like, or a list of three or four numbers.
void read(const Node& node, Color& into);
/// Degrees about X, Y and Z, of which Z is applied first; or four numbers, a quaternion.
void read(const Node& node, Quat& into);
void read(const Node& node, Flicker& into);
/// One number for all axes, or three.
void read_scale(const Node& node, Vec3& into);
/// A list of numbers from 0 to 31.
void read_layers(const Node& node, std::uint32_t& into);
/// A whole number, or its digits in quotes.
std::uint64_t read_id(const Node& node);

}  // namespace brazier::scene
