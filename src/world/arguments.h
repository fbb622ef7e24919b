// Checks on what the host passes in. Each throws BadArgument, in every build.
#pragma once

#include "brazier/world.hpp"
#include "core/ranges.h"
#include "effect/compiled.h"

namespace brazier {

inline constexpr double kFastest = 1000;
/// Thirty years: a double still holds every tick of it.
inline constexpr double kLatestSeconds = 1e9;

/// At unit length.
vec4 checked_rotation(Quat rotation);
float checked_scale(float scale);
TargetFormat checked_target(TargetFormat target);
void check_camera(const Camera& camera);
void check_view(const View& view, const TargetFormat& target, std::uint32_t longest_side);

/// Sets one parameter, and those that follow it. Numbers are clamped to their range.
void assign(ParameterValues& values, const EffectModel& effect, const Parameter& parameter);
/// The effect's defaults with `parameters` set. One that is given wins over one that it follows.
ParameterValues initial_values(const CompiledEffect& effect, std::span<const Parameter> parameters);
/// What a play had set, for the parameters that a reloaded effect still has.
ParameterValues carried_over(const ParameterValues& values, const CompiledEffect& from, const CompiledEffect& to);

}  // namespace brazier
