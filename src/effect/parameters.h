// The values of a play's parameters. A name or a value that is wrong throws BadArgument.
#pragma once

#include "brazier/world.hpp"
#include "effect/compiled.h"

namespace brazier {

/// Sets one parameter, and those that follow it. A number is clamped by the limits that its file states.
void assign(ParameterValues& values, const EffectModel& effect, const Parameter& parameter);
/// The effect's defaults with `parameters` set. One that is given wins over one that it follows.
ParameterValues initial_values(const CompiledEffect& effect, std::span<const Parameter> parameters);

enum class Carry : std::uint8_t {
    All,
    Changed,  ///< Those that are not at their defaults, so that an edit of a default shows.
};

/// A play's values, for the parameters that another effect has too.
ParameterValues carried_over(const ParameterValues& values, const CompiledEffect& from, const CompiledEffect& to,
                             Carry which);

/// What programs read. An effect fills the first `parameter_cells()` of them.
using ParameterCells = std::array<float, (4 * kMaxParameters) + DerivedValues::kMost>;
ParameterCells with_derived(const CompiledEffect& effect, const ParameterValues& values);

}  // namespace brazier
