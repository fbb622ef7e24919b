// The values of a play's parameters. A name or a value that is wrong throws BadArgument.
#pragma once

#include "brazier/world.hpp"
#include "effect/compiled.h"

namespace brazier {

/// Sets one parameter, and those that follow it. Numbers are clamped to their range.
void assign(ParameterValues& values, const EffectModel& effect, const Parameter& parameter);
/// The effect's defaults with `parameters` set. One that is given wins over one that it follows.
ParameterValues initial_values(const CompiledEffect& effect, std::span<const Parameter> parameters);
/// What a play had set, for the parameters that a reloaded effect still has.
ParameterValues carried_over(const ParameterValues& values, const CompiledEffect& from, const CompiledEffect& to);

}  // namespace brazier
