#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "runtime/effects/play_records.h"

namespace brazier {

/// As a PlayRecord has it.
constexpr std::uint32_t recorded_priority(int priority) {
    constexpr int kHalf = kPlayPriorities / 2;
    return static_cast<std::uint32_t>(std::clamp(priority, 1 - kHalf, kHalf - 1) + kHalf);
}

/// The recorded priorities that plays have.
class Priorities {
public:
    Priorities() { counts_.reserve(64); }

    void add(std::uint32_t priority) {
        const auto place = std::ranges::lower_bound(counts_, priority, {}, &Count::priority);
        ++(place != counts_.end() && place->priority == priority ? place : counts_.insert(place, {priority, 0}))->plays;
    }
    void remove(std::uint32_t priority) {
        const auto place = std::ranges::lower_bound(counts_, priority, {}, &Count::priority);
        if (--place->plays == 0) counts_.erase(place);
    }

    [[nodiscard]] std::size_t size() const { return counts_.size(); }
    [[nodiscard]] std::optional<std::uint32_t> next_above(std::uint32_t priority) const {
        const auto place = std::ranges::upper_bound(counts_, priority, {}, &Count::priority);
        return place != counts_.end() ? std::optional(place->priority) : std::nullopt;
    }
    [[nodiscard]] std::optional<std::uint32_t> next_below(std::uint32_t priority) const {
        const auto place = std::ranges::lower_bound(counts_, priority, {}, &Count::priority);
        return place != counts_.begin() ? std::optional(std::prev(place)->priority) : std::nullopt;
    }

private:
    struct Count {
        std::uint32_t priority = 0, plays = 0;
    };

    std::vector<Count> counts_;  ///< From the lowest.
};

}  // namespace brazier
