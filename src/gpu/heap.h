#pragma once

#include <array>
#include <cstring>
#include <type_traits>
#include <vector>

#include "gpu/device.h"

namespace brazier::gpu {

using Cell = std::array<std::uint32_t, 4>;

/// A cell's number. Zero is never allocated.
using Address = std::uint32_t;

template <class Record>
inline constexpr std::uint32_t kCells = sizeof(Record) / sizeof(Cell);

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

private:
    void swap(Block& other) noexcept;

    Heap* heap_ = nullptr;
    Address address_ = 0;
    std::uint32_t cells_ = 0;
};

/// One storage buffer of 16-byte cells, with a copy on the CPU. A flush sends only the cells whose
/// contents changed, as one packed list that a compute pass scatters, wherever they lie.
class Heap {
public:
    explicit Heap(Device& device);

    /// More than half of the limit has been handed out, so what can do without more should.
    [[nodiscard]] bool crowded() const;

    template <class Record>
    [[nodiscard]] Record read(Address address) const {
        static_assert(std::is_trivially_copyable_v<Record> && sizeof(Record) % sizeof(Cell) == 0);
        Record record;
        std::memcpy(static_cast<void*>(&record), &cells_[address], sizeof(Record));
        return record;
    }

    template <class Record>
    void write(Address address, const Record& record) {
        static_assert(std::is_trivially_copyable_v<Record> && sizeof(Record) % sizeof(Cell) == 0);
        write_bytes(address, std::as_bytes(std::span(&record, 1)));
    }

    void write_bytes(Address address, std::span<const std::byte> bytes);
    void copy(Address from, Address to, std::uint32_t cells);

    /// Brings the GPU's copy up to date, ahead of whatever is submitted next. May replace `buffer()`.
    void flush();

    [[nodiscard]] const Object& buffer() const { return buffer_; }
    /// Changes when the buffer is replaced.
    [[nodiscard]] std::uint32_t generation() const { return generation_; }

private:
    friend class Block;

    [[nodiscard]] Address allocate(std::uint32_t cells);
    void release(Address address, std::uint32_t cells);
    void scatter();

    Device& device_;
    std::vector<Cell> cells_;
    std::vector<bool> is_changed_;
    std::vector<Address> changed_;
    std::vector<std::uint32_t> packed_;
    Address top_ = 1;
    /// For each power of two, a list of free blocks that is linked through `next_free_`.
    std::array<Address, 32> first_free_{};
    std::vector<Address> next_free_;

    Object buffer_, changes_, bind_group_;
    Layout layout_;
    Object pipeline_;
    std::uint32_t generation_ = 0;
};

}  // namespace brazier::gpu
