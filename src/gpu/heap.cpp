#include "gpu/heap.h"

#include <algorithm>
#include <bit>

namespace brazier::gpu {
namespace {

std::size_t size_class(std::uint32_t cells) {
    return static_cast<std::size_t>(std::bit_width(std::max(cells, 1U) - 1));
}

}  // namespace

Block::Block(Heap& heap, std::uint32_t cells) : heap_(&heap), address_(heap.allocate(cells)), cells_(cells) {}

Block::Block(Heap& heap, std::span<const std::byte> bytes)
    : Block(heap, static_cast<std::uint32_t>(std::min<std::size_t>(bytes.size() / sizeof(Cell), ~0U))) {
    heap.write_bytes(address_, bytes);
}

Block::~Block() {
    if (heap_ != nullptr) heap_->release(address_, cells_);
}

void Block::swap(Block& other) noexcept {
    std::swap(heap_, other.heap_);
    std::swap(address_, other.address_);
    std::swap(cells_, other.cells_);
}

Address Heap::allocate(std::uint32_t cells) {
    if (cells > kLargestSmallBlock) return take_range(cells);
    const std::size_t size = size_class(cells);
    if (const Address block = first_free_[size]; block != 0) {
        first_free_[size] = next_free_[block];
        return block;
    }
    return take_range(1U << size);
}

Address Heap::take_range(std::uint32_t cells) {
    const auto fits = std::ranges::find_if(free_ranges_, [cells](const Range& range) { return range.cells >= cells; });
    if (fits != free_ranges_.end()) {
        const Address address = std::exchange(fits->address, fits->address + cells);
        fits->cells -= cells;
        if (fits->cells == 0) free_ranges_.erase(fits);
        return address;
    }
    reserve(std::uint64_t{top_} + cells);
    next_free_.resize(capacity());
    return std::exchange(top_, top_ + cells);
}

void Heap::release(Address address, std::uint32_t cells) {
    if (cells <= kLargestSmallBlock) {
        next_free_[address] = std::exchange(first_free_[size_class(cells)], address);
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

}  // namespace brazier::gpu
