#include "runtime/memory/allocator.h"

#include <algorithm>
#include <bit>

namespace brazier {
namespace {

std::size_t size_class(std::uint32_t cells) {
    return static_cast<std::size_t>(std::bit_width(std::max(cells, 1U) - 1));
}

}  // namespace

Allocator::Allocator() {
    for (SizeClass& size : classes_) size.free.reserve(4096);
    free_ranges_.reserve(256);
}

std::uint32_t Allocator::allocate(std::uint32_t cells) {
    if (cells > kLongestSmallRun) return take_range(cells);
    auto& [free, made] = classes_[size_class(cells)];
    if (free.empty()) {
        // So that giving it back allocates nothing.
        if (made == free.capacity()) free.reserve(2 * made);
        const std::uint32_t address = take_range(1U << size_class(cells));
        ++made;
        return address;
    }
    const std::uint32_t address = free.back();
    free.pop_back();
    return address;
}

std::uint32_t Allocator::take_range(std::uint32_t cells) {
    const auto fits = std::ranges::find_if(free_ranges_, [cells](const Range& range) { return range.cells >= cells; });
    if (fits != free_ranges_.end()) {
        const std::uint32_t address = std::exchange(fits->address, fits->address + cells);
        fits->cells -= cells;
        if (fits->cells == 0) free_ranges_.erase(fits);
        return address;
    }
    make_room(std::uint64_t{top_} + cells);
    return std::exchange(top_, top_ + cells);
}

void Allocator::release(std::uint32_t address, std::uint32_t cells) {
    if (cells <= kLongestSmallRun) {
        classes_[size_class(cells)].free.push_back(address);
        return;
    }
    auto next = std::ranges::lower_bound(free_ranges_, address, {}, &Range::address);
    if (next != free_ranges_.end() && next->address == address + cells) {
        cells += next->cells;
        next = free_ranges_.erase(next);
    }
    if (next != free_ranges_.begin() && next[-1].address + next[-1].cells == address) {
        address = next[-1].address;
        cells += next[-1].cells;
        next = free_ranges_.erase(next - 1);
    }
    if (address + cells == top_) {
        top_ = address;
    } else {
        free_ranges_.insert(next, {.address = address, .cells = cells});
    }
}

}  // namespace brazier
