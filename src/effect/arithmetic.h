// What each operation of a formula computes. arithmetic.wgsl is its twin, with the same slack and limits.
#pragma once

#include "effect/bytecode.h"

namespace brazier {

/// How far a value may fall short of a whole number, or an edge, and still count as having reached it.
struct Slack {
    double relative = 0, least = 0;

    [[nodiscard]] double at(double value) const;
};

inline constexpr double kFloatRounding = 1.0 / (1U << kSlackBits);
inline constexpr Slack kFloatSlack{.relative = kFloatRounding, .least = kFloatRounding};
/// For what grows with time. Its least is half a tick.
inline constexpr Slack kWideSlack{.relative = 1.0 / (std::uint64_t{1} << kWideSlackBits), .least = kFloatRounding};

inline constexpr double kHuge = 0x1p120;
static_assert(kHugeBits == 120);

/// For the ops other than inputs, Curve and Noise. The result is finite, and within what a float holds.
double apply(Op op, double a, double b = 0, Slack slack = kFloatSlack);

}  // namespace brazier
