#include "runtime/memory/shrink_timer.h"

#include <algorithm>
#include <utility>

namespace brazier {
namespace {

/// An update counts as at least this long, so that a paused game gives memory back too.
constexpr Ticks kShortestUpdate = kTicksPerSecond / 120;
/// Growing again within this time shows that shrinking was a mistake.
constexpr Ticks kRegretTime = Ticks{30} * kTicksPerSecond;

}  // namespace

bool ShrinkTimer::is_due(std::uint64_t needed, std::uint64_t held, Ticks step) {
    step = std::max(step, kShortestUpdate);
    const std::uint64_t before = std::exchange(held_, held);
    if (held < before) since_shrinking_ = 0;
    if (held > before && since_shrinking_ < kNever) {
        wait_ = since_shrinking_ < kRegretTime ? std::min(2 * (wait_ + since_shrinking_), kRegretTime) : kShortestWait;
        since_shrinking_ = kNever;
    }
    since_shrinking_ = std::min(since_shrinking_ + step, kNever);

    if (held > before || 3 * needed > held) {
        waited_ = 0;
        return false;
    }
    most_ = waited_ == 0 ? needed : std::max(most_, needed);
    waited_ += step;
    if (waited_ < wait_) return false;
    waited_ = 0;
    return true;
}

}  // namespace brazier
