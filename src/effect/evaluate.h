// An expression's value on the CPU, or the range of its values. Neither allocates.
#pragma once

#include <span>

#include "core/ticks.h"
#include "effect/expr.h"

namespace brazier {

struct Inputs {
    double age = 0, life = 1, index = 0, cycle = 0, birth_cycle = 0;
    Ticks clock = 0, birth_clock = 0;
    std::uint32_t particle_key = 0, shot_key = 0, play_key = 0;
    std::span<const float> parameters{}, birth_parameters{};
};

double evaluate(const Expr& expr, const Inputs& inputs);

/// From the first birth of the longest prewarming, and without end.
inline constexpr Interval kAllTime{.low = -2e6, .high = kHuge};
inline constexpr double kFirstHorizon = 1000;

struct InputRanges {
    Interval life{}, index{}, time = kAllTime;
    std::span<const float> min_parameters{}, max_parameters{};
    std::uint64_t open_parameters = 0;  ///< A bit for each channel that a play may take past these.
    double horizon = kFirstHorizon;     ///< As `Envelope::horizon`.
    Interval u{.low = 0, .high = 1}, v{.low = 0, .high = 1};  ///< Of a mesh's corners.
};

Interval range(const Expr& expr, const InputRanges& inputs);

/// The operand of a Phase: turns per tick, times 2^64, wrapped.
std::uint64_t phase_step(double turns_per_second);

}  // namespace brazier
