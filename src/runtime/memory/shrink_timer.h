#pragma once

#include <cstdint>

#include "core/ticks.h"

namespace brazier {

/// Says when a store should give memory back: once it has needed under a third of what it holds for a while. If the
/// store then has to grow again soon, the while lengthens, so that a load which comes and goes keeps its memory.
class ShrinkTimer {
public:
    /// Call it in each update, with the update's step.
    [[nodiscard]] bool is_due(std::uint64_t needed, std::uint64_t held, Ticks step);
    /// The most that was needed during the wait that has just ended, and half as much again.
    [[nodiscard]] std::uint32_t size_to_keep() const { return static_cast<std::uint32_t>(most_ + (most_ / 2)); }

private:
    static constexpr Ticks kShortestWait = Ticks{2} * kTicksPerSecond;

    Ticks wait_ = kShortestWait, waited_ = 0;
    Ticks since_shrinking_ = kNever;
    std::uint64_t held_ = 0, most_ = 0;
};

}  // namespace brazier
