#pragma once

#include <algorithm>

#include "core/ticks.h"

namespace brazier {

/// A count or a rate that a parameter may change. Particles outlast the amount that they were born with, so it
/// remembers the highest of late: for at least one span, and at most two.
class RecentAmount {
public:
    RecentAmount() = default;
    /// As if it had always been this.
    explicit RecentAmount(double amount) : latest_(amount), recent_(amount), earlier_(amount) {}

    void set(double amount, Ticks now, Ticks span) {
        if (now >= since_ + span) {
            earlier_ = highest(now, span);
            recent_ = latest_;
            since_ = now;
        }
        recent_ = std::max(recent_, amount);
        latest_ = amount;
    }

    [[nodiscard]] double latest() const { return latest_; }
    [[nodiscard]] double highest(Ticks now, Ticks span) const {
        if (now >= since_ + (2 * span)) return latest_;
        return now >= since_ + span ? recent_ : std::max(recent_, earlier_);
    }

private:
    // The highest since `since_`, and in the stretch before.
    double latest_ = 0, recent_ = 0, earlier_ = 0;
    Ticks since_ = -kNever;
};

}  // namespace brazier
