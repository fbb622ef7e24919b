#pragma once

#include <span>

#include "runtime/memory/allocator.h"
#include "runtime/memory/cell_buffer.h"

namespace brazier {

/// A store whose cells are handed out in blocks.
// NOLINTNEXTLINE(misc-multiple-inheritance): the two bases share nothing.
class Heap final : public CellBuffer, public Allocator {
public:
    using CellBuffer::CellBuffer;

    /// A block that holds a copy of `bytes`.
    [[nodiscard]] Block store(std::span<const std::byte> bytes);

    /// Moves these blocks and their contents down over the free cells. Their owners must then write the new addresses
    /// wherever the old ones were.
    void compact(std::span<Block*> blocks);
    /// Gives up the cells from `end` on, or from the top if that is higher.
    void trim(std::uint32_t end = 0);

    /// More than half of the limit is in use, so what can do without more should.
    [[nodiscard]] bool crowded() const { return used() > max_cells() / 2; }

private:
    void make_room(std::uint64_t end) override { reserve(end); }
};

}  // namespace brazier
