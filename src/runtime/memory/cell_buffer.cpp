#include "runtime/memory/cell_buffer.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/faults.h"
#include "core/text.h"

namespace brazier {
namespace {

struct StoreInfo {
    std::string_view contents;
    std::uint32_t max_cells;  ///< On any renderer.
};

/// By Store.
constexpr auto kStores = std::to_array<StoreInfo>({
    {"effects, plays and scenery", 1U << 23U},  // Sprites and instances name records in 23 bits.
    {"meshes", 1U << 27U},                      // Its words are numbered in 32 bits.
    {"instances", 3U << 24U},                   // An instance takes three, and shaders number it in 24 bits.
    {"simulated particles", 1U << 27U},
});

/// A store grows by a quarter, so that little of a large one is spare.
std::size_t growth_step(std::size_t cells) { return std::max<std::size_t>(cells / 4, CellBuffer::kMinCells); }

}  // namespace

std::string_view contents_of(Store store) { return kStores[static_cast<std::size_t>(store)].contents; }

std::uint32_t max_cells(Store store, const Capacity& capacity) {
    const std::uint32_t cells = kStores[static_cast<std::size_t>(store)].max_cells;
    if (store == Store::Pool) return cells;
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(cells, capacity.buffer_bytes / sizeof(Cell)));
}

CellBuffer::CellBuffer(Backing& backing, Store store)
    : backing_(backing), store_(store), max_cells_(brazier::max_cells(store, backing.capacity())) {
    resize(kMinCells);
}

void CellBuffer::reserve(std::uint64_t end) {
    if (end <= cells_.size()) return;
    const std::uint64_t max = brazier::max_cells(store_, backing_.capacity());
    if (end > max)
        fail(ErrorCode::OverLimit, contents_of(store_), " would take more than ", max * sizeof(Cell) >> 20U, " MiB");
    resize(static_cast<std::uint32_t>(std::clamp<std::uint64_t>(cells_.size() + growth_step(cells_.size()), end, max)));
}

void CellBuffer::shrink(std::uint32_t end) {
    end = std::max(end, kMinCells);
    if (end + growth_step(cells_.size()) >= cells_.size() || !if_there_is_room([&] { resize(end); })) return;
    cells_.shrink_to_fit();
    is_changed_.shrink_to_fit();
    changes_.shrink_to_fit();
}

void CellBuffer::resize(std::uint32_t cells) {
    backing_.resize(store_, cells);
    cells_.resize(cells);
    is_changed_.resize(cells);
    const auto gone =
        std::ranges::remove_if(changes_.begin(), changes_.begin() + static_cast<std::ptrdiff_t>(change_count_),
                               [cells](Address address) { return address >= cells; });
    change_count_ -= gone.size();
    changes_.resize(std::size_t{cells} + 1);
}

void CellBuffer::restore() {
    backing_.resize(store_, static_cast<std::uint32_t>(cells_.size()));
    max_cells_ = brazier::max_cells(store_, backing_.capacity());
    std::ranges::fill(is_changed_, 1);
    std::iota(changes_.begin(), changes_.end(), 0);
    change_count_ = cells_.size();
}

void CellBuffer::set_word(std::uint32_t number, std::uint32_t value) {
    Cell cell = cells_[number / 4];
    cell[number % 4] = value;
    write(number / 4, cell);
}

void CellBuffer::write_bytes(Address address, std::span<const std::byte> bytes) {
    // Whether a cell differs is too hard to predict, so nothing branches on it.
    Cell* const cells = cells_.data();
    std::uint8_t* const is_changed = is_changed_.data();
    Address* next = changes_.data() + change_count_;
    for (; !bytes.empty(); bytes = bytes.subspan(sizeof(Cell)), ++address) {
        std::array<std::uint64_t, 2> halves{};
        std::memcpy(halves.data(), bytes.data(), sizeof(Cell));
        const auto old = std::bit_cast<std::array<std::uint64_t, 2>>(cells[address]);
        const auto differs = static_cast<std::uint8_t>(((old[0] ^ halves[0]) | (old[1] ^ halves[1])) != 0);
        const std::uint8_t was_changed = is_changed[address];
        cells[address] = std::bit_cast<Cell>(halves);
        is_changed[address] = was_changed | differs;
        *next = address;
        next += differs > was_changed ? 1 : 0;
    }
    change_count_ = static_cast<std::size_t>(next - changes_.data());
}

void CellBuffer::copy(Address from, Address to, std::uint32_t cells) {
    write_bytes(to, std::as_bytes(std::span(cells_).subspan(from, cells)));
}

void CellBuffer::clear_changes() {
    for (const Address address : changes()) is_changed_[address] = 0;
    change_count_ = 0;
}

}  // namespace brazier
