#pragma once

#include <algorithm>
#include <deque>

#include "rules/body.h"

namespace quake {

/// Hands out one input a tick, however they arrive. It holds as many as jitter needs, and sheds what would only be lag.
class InputQueue {
public:
    static constexpr std::size_t kCapacity = 10;

    void push(const Input& input) {
        if (inputs_.size() == kCapacity) inputs_.pop_front();
        inputs_.push_back(input);
    }

    /// The next after the number `applied`.
    std::optional<Input> pop(Tick applied) {
        std::erase_if(inputs_, [applied](const Input& input) { return input.number <= applied; });
        fewest_ = std::min(fewest_, inputs_.size());
        if (++ticks_ % kWatchTicks == 0) {
            for (; fewest_ > kEnough; --fewest_) inputs_.pop_front();
            fewest_ = kCapacity;
        }
        if (inputs_.empty()) return std::nullopt;
        const Input input = inputs_.front();
        inputs_.pop_front();
        return input;
    }

private:
    static constexpr Tick kWatchTicks = 2 * kTicksPerSecond;
    static constexpr std::size_t kEnough = 2;

    std::deque<Input> inputs_;
    std::size_t fewest_ = kCapacity;  ///< In this watch.
    Tick ticks_ = 0;
};

}  // namespace quake
