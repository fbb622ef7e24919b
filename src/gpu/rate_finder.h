#pragma once

#include <cstdint>

namespace brazier::gpu {

/// Finds the cost of one item of some work, from the times of submits that have more and more of them. A submit's time
/// also has a fixed part, and delays that only ever add to it. So it takes the least of several, less that of no items.
class RateFinder {
public:
    /// `first` items must be quick even on the slowest device.
    RateFinder(std::uint32_t first, std::uint32_t most) : first_(first), most_(most) {}

    /// How many the next submit should have.
    [[nodiscard]] std::uint32_t items() const { return items_; }
    /// How long that took. Returns whether it needs another.
    bool note(double seconds);
    /// Whether even a submit of nothing takes so long to be answered that a measure would hold up the start.
    [[nodiscard]] bool is_hopeless() const;
    /// Once it needs no more.
    [[nodiscard]] double seconds_each() const;

private:
    std::uint32_t first_, most_;
    std::uint32_t items_ = 0, tries_ = 0;
    double idle_ = 1e9, least_ = 1e9;  ///< The least time with no items, and with as many as now.
};

}  // namespace brazier::gpu
