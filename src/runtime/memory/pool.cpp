#include "runtime/memory/pool.h"

#include <algorithm>

#include "core/faults.h"
#include "runtime/memory/cell_buffer.h"

namespace brazier {
namespace {

/// A refusal is slow, so the renderer is asked again only after this many updates.
constexpr std::uint32_t kUpdatesBetweenTries = 64;
/// The pool doubles up to 64 MiB, and from there grows by that or by a quarter.
constexpr std::uint32_t kLargestDoubling = 1U << 22U;

}  // namespace

Pool::Pool(Backing& backing) : backing_(backing) {
    restore();
    renderers_ = Block(*this, kRenderersCells);
}

void Pool::restore() {
    resize(std::max(top(), kMinCells));
    limit_ = max_cells(Store::Pool, backing_.capacity());
}

std::uint32_t Pool::ceiling(std::uint32_t parts) const {
    // The old memory is held until its contents have been copied, so all of the new must fit beside it.
    const std::uint64_t spare = backing_.spare_bytes() / sizeof(Cell) / parts;
    return std::max(cells_, static_cast<std::uint32_t>(std::min<std::uint64_t>(spare, limit_)));
}

bool Pool::reallocate(Block& block, std::uint64_t cells) {
    if (cells == block.cells()) return true;
    const bool is_near = top() + cells <= cells_;
    if (is_near || cells <= longest_run(block, ceiling(1))) {
        block = {};
        if (!is_near) merge_free_runs();
        if (if_there_is_room([&] { block = Block(*this, static_cast<std::uint32_t>(cells)); })) return true;
    }
    has_run_short_ = true;
    return false;
}

std::uint32_t Pool::room_for(const Block& block) { return longest_run(block, ceiling(2)); }

void Pool::make_room(std::uint64_t end) {
    if (end <= cells_) return;
    const std::uint32_t step = std::max(std::min(cells_, kLargestDoubling), cells_ / 4);
    const std::uint32_t cells = std::max(static_cast<std::uint32_t>(end), std::min(cells_ + step, ceiling(2)));
    try {
        resize(cells);
    } catch (const Error&) {
        limit_ = cells_ + ((cells - cells_) / 2);
        if (limit_ - cells_ < kMinCells) limit_ = cells_;
        updates_ = 0;
        throw;
    }
}

void Pool::shrink(std::uint32_t end) {
    merge_free_runs();
    end = std::max({end, top(), kMinCells});
    if (end < cells_) if_there_is_room([&] { resize(end); });
}

void Pool::advance() {
    if (++updates_ % kUpdatesBetweenTries == 0) limit_ = max_cells(Store::Pool, backing_.capacity());
}

void Pool::resize(std::uint32_t cells) {
    backing_.resize(Store::Pool, cells);
    cells_ = cells;
}

}  // namespace brazier
