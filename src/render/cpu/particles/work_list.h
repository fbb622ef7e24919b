#pragma once

#include "render/cpu/particles/emitter_state.h"

namespace brazier::cpu {

/// The runs of one pass, shared out among threads so that each has about as much to do.
class WorkList {
public:
    void clear();
    /// `cost` is for each of the `count`, in a program's steps. An emitter that cannot be split stays one run.
    void add(EmitterState& emitter, std::uint32_t count, std::uint64_t cost, bool can_split) {
        if (count == 0) return;
        runs_.push_back({.emitter = &emitter, .first = 0, .count = count});
        costs_.push_back(can_split ? static_cast<std::int64_t>(cost) : -static_cast<std::int64_t>(cost));
        total_ += count * cost;
    }

    /// Returns how many parts there are: at most `threads`, and fewer if there is little to do.
    std::uint32_t divide(std::uint32_t threads);
    /// Parts follow one another in the order in which their runs were added.
    [[nodiscard]] std::span<const Run> part(std::uint32_t number) const {
        const std::size_t first = number == 0 ? 0 : ends_[number - 1];
        return std::span(ends_.size() > 1 ? divided_ : runs_).subspan(first, ends_[number] - first);
    }

private:
    std::vector<Run> runs_, divided_;
    std::vector<std::int64_t> costs_;  ///< Below zero for a run that cannot be split.
    std::vector<std::size_t> ends_;
    std::uint64_t total_ = 0;
};

}  // namespace brazier::cpu
