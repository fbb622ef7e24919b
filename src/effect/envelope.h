// Which parameters an effect's Envelope matters for, and how it widens. A set of parameters has a bit for each of their
// channels.
#pragma once

#include "effect/compiled.h"

namespace brazier {

std::uint64_t parameters_in(const Expr& expr);
/// The vectors, and the numbers that lack a written `min` or `max`.
std::uint64_t open_parameters(const EffectModel& effect);
/// Those that a stream's lives, bounds or room for children depend on.
std::uint64_t sizing_parameters(const Stream& stream);

/// Whether `effect`, as it was compiled, is right for these values at this time of a play's.
bool serves(const CompiledEffect& effect, const ParameterValues& values, Ticks clock);

enum class Widening : std::uint8_t {
    Generous,  ///< To a power of two, so that a value that keeps changing seldom needs another.
    Exact,
};

Envelope envelope_for(const CompiledEffect& effect, const ParameterValues& values, Ticks clock, Widening widening);

}  // namespace brazier
