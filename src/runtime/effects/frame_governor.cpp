#include "runtime/effects/frame_governor.h"

namespace brazier {
namespace {

/// A display that runs at the budget's rate gives frames that wander about so much.
constexpr double kTolerance = 1.08;
/// Shares of a priority's particles, for each second. Thinning is quickest when frames take twice the budget.
constexpr double kFastestThinning = 1, kFastestReturn = 0.5;
/// A frame that waits for the display does not show how much time it had to spare, so particles always creep back.
constexpr double kSlowestReturn = 0.03;
/// No one frame counts for longer, so that the change stays smooth.
constexpr double kLongestStep = 0.05;

}  // namespace

void FrameGovernor::set_budget(const FrameBudget& budget) {
    budget_ = budget.seconds;
    thinning_.least_share = budget.least_share;
    thinning_.share = std::max(thinning_.share, budget.least_share);
}

void FrameGovernor::note_frame(double seconds, const Priorities& priorities) {
    if (seconds <= 0 || (budget_ == 0 && thinning_.priority == 0)) return;
    // A hitch on its own is no reason to thin, but every other frame being late is.
    const double usual = std::max(std::min(seconds, recent_[0]), std::min(std::max(seconds, recent_[0]), recent_[1]));
    recent_ = {seconds, recent_[0]};
    const double load = budget_ > 0 ? usual / budget_ : 0;
    const double step = std::min(seconds, kLongestStep) * std::max(static_cast<double>(priorities.size()) / 3, 1.0);
    if (load > kTolerance) {
        thin(static_cast<float>(step * kFastestThinning * std::min(load - 1, 1.0)), priorities);
    } else {
        restore(static_cast<float>(step * std::max(kFastestReturn * (1 - load), kSlowestReturn)), priorities);
    }
}

void FrameGovernor::thin(float amount, const Priorities& priorities) {
    Thinning& now = thinning_;
    // A priority that has no play left has nothing to give.
    if (priorities.next_below(now.priority + 1) != now.priority && priorities.next_above(now.priority))
        now.share = now.least_share;
    for (now.share -= amount; now.share < now.least_share;) {
        const auto next = priorities.next_above(now.priority);
        now.share = next ? now.share + 1 - now.least_share : now.least_share;
        now.priority = next.value_or(now.priority);
    }
}

void FrameGovernor::restore(float amount, const Priorities& priorities) {
    Thinning& now = thinning_;
    for (now.share += amount; now.share > 1;) {
        const auto next = priorities.next_below(now.priority);
        now.share = next ? now.share - 1 + now.least_share : 1;
        now.priority = next.value_or(0);
    }
}

}  // namespace brazier
