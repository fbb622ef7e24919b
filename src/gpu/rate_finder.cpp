#include "gpu/rate_finder.h"

#include <algorithm>

namespace brazier::gpu {
namespace {

constexpr std::uint32_t kRepeats = 3;
/// The items must add this much to a submit, and half as much as it takes with none.
constexpr double kShortestSeconds = 0.001;
constexpr double kMostGrowth = 16;
/// Some browsers ask their GPU only ten times a second.
constexpr double kLongestIdle = 0.04;

}  // namespace

bool RateFinder::note(double seconds) {
    if (items_ == 0) {
        idle_ = std::min(idle_, seconds);
        if (++tries_ < kRepeats) return true;
        items_ = first_;
        tries_ = 0;
        return true;
    }
    least_ = std::min(least_, seconds);
    const double wanted = std::max(kShortestSeconds, idle_ / 2);
    if (least_ - idle_ >= wanted || items_ == most_) return ++tries_ < kRepeats;

    const double growth = std::clamp(1.5 * wanted / std::max(least_ - idle_, wanted / kMostGrowth), 2.0, kMostGrowth);
    items_ = static_cast<std::uint32_t>(std::min(items_ * growth, static_cast<double>(most_)));
    tries_ = 0;
    least_ = 1e9;
    return true;
}

bool RateFinder::is_hopeless() const { return items_ > 0 && idle_ > kLongestIdle; }

double RateFinder::seconds_each() const { return std::max(least_ - idle_, 0.0) / items_; }

}  // namespace brazier::gpu
