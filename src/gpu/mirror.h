#pragma once

#include <array>
#include <cstring>
#include <type_traits>
#include <vector>

#include "gpu/device.h"

namespace brazier::gpu {

using Cell = std::array<std::uint32_t, 4>;

/// A cell's number.
using Address = std::uint32_t;

template <class Record>
inline constexpr std::uint32_t kCells = sizeof(Record) / sizeof(Cell);

/// The kernel that all mirrors of a device share.
struct Scatterer {
    explicit Scatterer(Device& owner) : device(owner) { rebuild(); }

    void rebuild();

    Device& device;
    Layout layout;
    Object pipeline;
};

/// A storage buffer of 16-byte cells, with a copy on the CPU. A flush sends only the cells whose
/// contents changed, as one packed list that a compute pass scatters, wherever they lie.
class Mirror {
public:
    /// `contents` names it in errors, and must outlive it.
    Mirror(const Scatterer& scatterer, std::string_view contents, std::uint32_t max_cells, Usage usage);

    /// Makes room for cells below `end`. New ones are zero. May replace `buffer()`. Throws OverLimit or OutOfMemory.
    void reserve(std::uint64_t end);
    /// Gives up the cells from `end` on, if they are many and there is memory for the move. May replace `buffer()`.
    void shrink(std::uint32_t end);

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

    [[nodiscard]] std::uint32_t word(std::uint32_t number) const { return cells_[number / 4][number % 4]; }
    [[nodiscard]] const Cell& cell(Address address) const { return cells_[address]; }
    void set_word(std::uint32_t number, std::uint32_t value);
    void write_bytes(Address address, std::span<const std::byte> bytes);
    void copy(Address from, Address to, std::uint32_t cells);

    /// Brings the GPU's copy up to date, ahead of whatever is submitted next.
    void flush();
    /// Makes the GPU's copy anew, on the device as it now is.
    void rebuild();

    [[nodiscard]] const Object& buffer() const { return buffer_; }
    /// Changes when the buffer is replaced.
    [[nodiscard]] std::uint32_t generation() const { return generation_; }
    /// Changes with each flush that sends something.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    [[nodiscard]] std::uint32_t max_cells() const { return max_cells_; }
    /// What `max_cells` would be on a device with these limits.
    static std::uint32_t max_cells_on(const Limits& limits, std::uint32_t wanted);

private:
    void resize(std::size_t cells);
    void replace_buffer(Object buffer);
    void bind();
    /// False if there is no memory for it.
    bool reserve_changes(std::size_t count);
    void scatter(std::span<const Address> addresses);

    const Scatterer& scatterer_;
    Device& device_;
    std::string_view contents_;
    std::uint32_t max_cells_;
    Usage usage_;

    std::vector<Cell> cells_;
    std::vector<bool> is_changed_;
    std::vector<Address> changed_;
    std::vector<std::uint32_t> packed_;

    Object buffer_, changes_, bind_group_;
    std::uint32_t generation_ = 0;
    std::uint64_t revision_ = 0;
};

}  // namespace brazier::gpu
