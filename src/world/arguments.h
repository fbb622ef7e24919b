// Checks on what the host passes in. Each throws BadArgument, in every build.
#pragma once

#include "brazier/world.hpp"
#include "core/ranges.h"

namespace brazier {

/// At unit length.
vec4 checked_rotation(Quat rotation);
float checked_scale(float scale);
/// Any axis may be mirrored.
vec3 checked_scale(Vec3 axis_scale);
/// Zero for a small step back.
double checked_step(double seconds);
void check_speed(float speed);
void check_order(int order);
/// With the rotation at unit length.
PlayOptions checked_options(PlayOptions options);
/// Without the names of its motions, which last only for the call.
CpuOptions checked_options(CpuOptions options);
std::optional<Tuning> checked_tuning(std::optional<Tuning> tuning);
TargetFormat checked_target(TargetFormat target);
void check_camera(const Camera& camera);
void check_view(const ListView& view);
void check_view(const View& view, const TargetFormat& target, std::uint32_t longest_side);

}  // namespace brazier
