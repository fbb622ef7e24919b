#include "runtime/memory/pool.h"

#include <algorithm>

#include "runtime/memory/cell_buffer.h"

namespace brazier {

void Pool::restore() { resize(std::max(top(), kMinCells)); }

void Pool::make_room(std::uint64_t end) {
    if (end <= cells_) return;
    const Capacity capacity = backing_.capacity();
    check_cells(Store::Pool, capacity, end);
    resize(std::clamp(2 * cells_, static_cast<std::uint32_t>(end), max_cells(Store::Pool, capacity)));
}

void Pool::resize(std::uint32_t cells) {
    backing_.resize(Store::Pool, cells);
    cells_ = cells;
}

}  // namespace brazier
