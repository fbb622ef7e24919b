#include "runtime/memory/allocator.h"

#include <algorithm>
#include <bit>

namespace brazier {
namespace {

/// Each length under 16 has a bin, and from there on each doubling has eight.
std::uint32_t bin_of(std::uint32_t cells) {
    const auto shift = static_cast<std::uint32_t>(std::bit_width(cells >> 4U));
    return (8 * shift) + (cells >> shift);
}

}  // namespace

Allocator::Allocator() {
    runs_.reserve(8192);
    runs_.push_back({.cells = 1});
}

std::uint32_t Allocator::allocate(std::uint32_t cells) {
    if (cells == 0) return 0;
    std::uint32_t run = cells <= kLongestShortRun ? waiting_[cells] : 0;
    if (run != 0) {
        waiting_[cells] = runs_[run].next;
        --waiting_count_;
    } else {
        run = take(cells);
    }
    used_ += cells;
    return run;
}

void Allocator::release(std::uint32_t run) {
    const std::uint32_t cells = runs_[run].cells;
    used_ -= cells;
    if (cells <= kLongestShortRun && waiting_count_ < kMaxWaiting) {
        runs_[run].next = std::exchange(waiting_[cells], run);
        ++waiting_count_;
    } else {
        make_free(run);
    }
}

void Allocator::merge_free_runs() {
    if (std::exchange(waiting_count_, 0) == 0) return;
    for (std::uint32_t& first : waiting_) {
        while (first != 0) make_free(std::exchange(first, runs_[first].next));
    }
}

std::uint32_t Allocator::find_free(std::uint32_t cells) const {
    // Its own bin may hold shorter runs too, so only the first is tried. Any run of a later bin will do.
    std::uint32_t bin = bin_of(cells);
    if (bins_[bin] != 0 && runs_[bins_[bin]].cells >= cells) return bins_[bin];
    for (++bin; bin < kBins; bin += 64 - (bin % 64)) {
        if (const std::uint64_t filled = filled_bins_[bin / 64] >> (bin % 64); filled != 0)
            return bins_[bin + static_cast<std::uint32_t>(std::countr_zero(filled))];
    }
    return 0;
}

std::uint32_t Allocator::take(std::uint32_t cells) {
    std::uint32_t run = find_free(cells);
    if (run == 0 && cells > kLongestShortRun) {
        merge_free_runs();
        run = find_free(cells);
    }
    if (run == 0) {
        make_room(std::uint64_t{top()} + cells);
        return insert_above(last_, cells);
    }
    remove_from_bin(run);
    if (const std::uint32_t rest = std::exchange(runs_[run].cells, cells) - cells; rest > 0)
        add_to_bin(insert_above(run, rest));
    return run;
}

void Allocator::make_free(std::uint32_t run) {
    if (const std::uint32_t above = runs_[run].above; runs_[above].is_free) {
        remove_from_bin(above);
        runs_[run].cells += runs_[above].cells;
        erase(above);
    }
    if (const std::uint32_t below = runs_[run].below; runs_[below].is_free) {
        remove_from_bin(below);
        runs_[below].cells += runs_[run].cells;
        erase(std::exchange(run, below));
    }
    run == last_ ? erase(run) : add_to_bin(run);
}

void Allocator::slide_down(Block& block) {
    const std::uint32_t gap = runs_[block.run_].below;
    if (!runs_[gap].is_free) return;
    remove_from_bin(gap);
    const std::uint32_t left = std::exchange(block.run_, gap);
    std::swap(runs_[gap].cells, runs_[left].cells);
    block.address_ = runs_[gap].address;
    runs_[left].address = block.address_ + runs_[gap].cells;
    make_free(left);
}

std::uint32_t Allocator::longest_run(const Block& dropped, std::uint32_t end) {
    merge_free_runs();
    std::uint32_t longest = end - std::min(top(), end);
    for (std::uint32_t word = 0; word < filled_bins_.size(); ++word) {
        const auto bins = static_cast<std::uint32_t>(std::bit_width(filled_bins_[word]));
        if (bins > 0) longest = std::max(longest, runs_[bins_[(64 * word) + bins - 1]].cells);
    }
    if (dropped.run_ == 0) return longest;

    const Run& own = runs_[dropped.run_];
    const std::uint32_t first = runs_[own.below].is_free ? runs_[own.below].address : own.address;
    const std::uint32_t after = own.address + own.cells + (runs_[own.above].is_free ? runs_[own.above].cells : 0);
    return std::max(longest, (dropped.run_ == last_ ? std::max(end, after) : after) - first);
}

std::uint32_t Allocator::insert_above(std::uint32_t below, std::uint32_t cells) {
    if (first_unused_ == 0) {
        first_unused_ = static_cast<std::uint32_t>(runs_.size());
        runs_.emplace_back();
    }
    const std::uint32_t run = std::exchange(first_unused_, runs_[first_unused_].next);
    const std::uint32_t above = std::exchange(runs_[below].above, run);
    runs_[run] = {.address = runs_[below].address + runs_[below].cells, .cells = cells, .below = below, .above = above};
    (above != 0 ? runs_[above].below : last_) = run;
    return run;
}

void Allocator::erase(std::uint32_t run) {
    const Run& gone = runs_[run];
    runs_[gone.below].above = gone.above;
    (gone.above != 0 ? runs_[gone.above].below : last_) = gone.below;
    runs_[run].next = std::exchange(first_unused_, run);
}

void Allocator::add_to_bin(std::uint32_t run) {
    const std::uint32_t bin = bin_of(runs_[run].cells);
    const std::uint32_t next = std::exchange(bins_[bin], run);
    if (next != 0) runs_[next].previous = run;
    runs_[run].previous = 0;
    runs_[run].next = next;
    runs_[run].is_free = true;
    filled_bins_[bin / 64] |= std::uint64_t{1} << (bin % 64);
}

void Allocator::remove_from_bin(std::uint32_t run) {
    Run& taken = runs_[run];
    const std::uint32_t bin = bin_of(taken.cells);
    (taken.previous != 0 ? runs_[taken.previous].next : bins_[bin]) = taken.next;
    if (taken.next != 0) runs_[taken.next].previous = taken.previous;
    if (bins_[bin] == 0) filled_bins_[bin / 64] &= ~(std::uint64_t{1} << (bin % 64));
    taken.is_free = false;
}

}  // namespace brazier
