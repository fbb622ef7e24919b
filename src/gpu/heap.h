#pragma once

#include "gpu/mirror.h"

namespace brazier::gpu {

class Heap;

/// Cells that go back to their heap when this is dropped.
class Block {
public:
    Block() = default;
    /// The contents are whatever was there. Throws past the heap's limit.
    Block(Heap& heap, std::uint32_t cells);
    /// Holding a copy of `bytes`.
    Block(Heap& heap, std::span<const std::byte> bytes);
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;
    Block(Block&& other) noexcept { swap(other); }
    Block& operator=(Block&& other) noexcept {
        Block(std::move(other)).swap(*this);
        return *this;
    }
    ~Block();

    [[nodiscard]] Address address() const { return address_; }
    [[nodiscard]] std::uint32_t cells() const { return cells_; }

private:
    void swap(Block& other) noexcept;

    Heap* heap_ = nullptr;
    Address address_ = 0;
    std::uint32_t cells_ = 0;
};

/// A mirror whose cells are handed out in blocks. Address zero never is.
class Heap : public Mirror {
public:
    using Mirror::Mirror;

    /// More than half of the limit has been handed out, so what can do without more should.
    [[nodiscard]] bool crowded() const { return top_ > most_cells() / 2; }

private:
    friend class Block;

    /// Blocks up to this size are rounded up to a power of two, and come and go in constant time.
    static constexpr std::uint32_t kLargestSmallBlock = 1024;

    struct Range {
        Address address;
        std::uint32_t cells;
    };

    [[nodiscard]] Address allocate(std::uint32_t cells);
    [[nodiscard]] Address take_range(std::uint32_t cells);
    void release(Address address, std::uint32_t cells);

    Address top_ = 1;
    /// For each power of two, a list of free small blocks that is linked through `next_free_`.
    std::array<Address, 11> first_free_{};
    std::vector<Address> next_free_;
    std::vector<Range> free_ranges_;  ///< In order, and never touching.
};

}  // namespace brazier::gpu
