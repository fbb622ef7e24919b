#pragma once

#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "runtime/memory/backing.h"
#include "runtime/memory/cell.h"

namespace brazier {

/// What a store holds, for messages and labels.
std::string_view contents_of(Store store);
/// The most cells that a store may have.
std::uint32_t max_cells(Store store, const Capacity& capacity);

/// A store's cells, and a list of those that have changed since a renderer last took them. Writing a value that is
/// already there is no change.
class CellBuffer {
public:
    static constexpr std::uint32_t kMinCells = 1U << 12U;

    CellBuffer(Backing& backing, Store store);

    /// Makes room for cells below `end`. New ones are zero. Throws OverLimit or OutOfMemory.
    void reserve(std::uint64_t end);
    /// Gives up the cells from `end` on, if they are many and there is memory for the move.
    void shrink(std::uint32_t end);
    /// For a new renderer: has it make room, and marks every cell as changed.
    void restore();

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
    void set_word(std::uint32_t number, std::uint32_t value);
    void write_bytes(Address address, std::span<const std::byte> bytes);
    /// The two runs may overlap if `to` is the lower.
    void copy(Address from, Address to, std::uint32_t cells);

    [[nodiscard]] Store store() const { return store_; }
    [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
    /// Each once, in no order.
    [[nodiscard]] std::span<const Address> changes() const { return {changes_.data(), change_count_}; }
    /// A renderer calls it when it has taken them.
    void clear_changes();
    [[nodiscard]] std::uint32_t max_cells() const { return max_cells_; }

private:
    void resize(std::uint32_t cells);

    Backing& backing_;
    Store store_;
    std::uint32_t max_cells_;
    std::vector<Cell> cells_;
    std::vector<std::uint8_t> is_changed_;
    std::vector<Address> changes_;  ///< With room for every cell and one more, so that no write allocates.
    std::size_t change_count_ = 0;
};

}  // namespace brazier
