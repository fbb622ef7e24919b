#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/interface.h"

namespace brazier {

/// Hands out runs of a buffer's cells. Cell zero never is.
class Allocator : public Interface {
public:
    Allocator();

    [[nodiscard]] std::uint32_t allocate(std::uint32_t cells);
    void release(std::uint32_t address, std::uint32_t cells);
    [[nodiscard]] std::uint32_t top() const { return top_; }

private:
    /// Runs up to this long are rounded up to a power of two, and come and go in constant time.
    static constexpr std::uint32_t kLongestSmallRun = 1024;

    struct Range {
        std::uint32_t address, cells;
    };

    struct SizeClass {
        std::vector<std::uint32_t> free;
        std::size_t made = 0;
    };

    /// For the cells below `end`. Throws OverLimit or OutOfMemory.
    virtual void make_room(std::uint64_t end) = 0;
    [[nodiscard]] std::uint32_t take_range(std::uint32_t cells);

    std::uint32_t top_ = 1;
    std::array<SizeClass, 11> classes_;
    std::vector<Range> free_ranges_;  ///< In order, and never touching.
};

/// Cells that go back to their allocator when this is dropped.
class Block {
public:
    Block() = default;
    /// The contents are whatever was there. Throws OverLimit or OutOfMemory.
    Block(Allocator& allocator, std::uint32_t cells)
        : allocator_(&allocator), address_(allocator.allocate(cells)), cells_(cells) {}
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;
    Block(Block&& other) noexcept { swap(other); }
    Block& operator=(Block&& other) noexcept {
        Block(std::move(other)).swap(*this);
        return *this;
    }
    ~Block() {
        if (allocator_ != nullptr) allocator_->release(address_, cells_);
    }

    [[nodiscard]] std::uint32_t address() const { return address_; }
    [[nodiscard]] std::uint32_t cells() const { return cells_; }

private:
    void swap(Block& other) noexcept {
        std::swap(allocator_, other.allocator_);
        std::swap(address_, other.address_);
        std::swap(cells_, other.cells_);
    }

    Allocator* allocator_ = nullptr;
    std::uint32_t address_ = 0, cells_ = 0;
};

}  // namespace brazier
