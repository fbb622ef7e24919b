#pragma once

#include <array>

#include "brazier/world.hpp"
#include "runtime/effects/priorities.h"

namespace brazier {

/// The particles that views leave out, to hold a frame budget. No play is visited: each view works out its own shares.
struct Thinning {
    std::uint32_t priority = 0;  ///< A recorded one. Plays above it are whole, so zero thins none.
    float share = 1;             ///< Of those that have it.
    float least_share = 1;       ///< Of those below it.
};

/// Thins one priority after another while frames are slow, and brings them back in turn once frames are quick.
class FrameGovernor {
public:
    void set_budget(const FrameBudget& budget);
    /// Call once a frame.
    void note_frame(double seconds, const Priorities& priorities);

    [[nodiscard]] const Thinning& thinning() const { return thinning_; }

private:
    /// By so much of one priority's particles.
    void thin(float amount, const Priorities& priorities);
    void restore(float amount, const Priorities& priorities);

    double budget_ = 0;
    Thinning thinning_;
    std::array<double, 2> recent_{};  ///< The times of the two frames before.
};

}  // namespace brazier
