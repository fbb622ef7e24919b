#pragma once

#include <algorithm>

#include "runtime/memory/allocator.h"
#include "runtime/memory/cell_buffer.h"

namespace brazier {

/// A store whose cells are handed out in blocks.
// NOLINTNEXTLINE(misc-multiple-inheritance): the two bases share nothing.
class Heap final : public CellBuffer, public Allocator {
public:
    using CellBuffer::CellBuffer;

    /// A block that holds a copy of `bytes`.
    [[nodiscard]] Block store(std::span<const std::byte> bytes) {
        Block block(*this, static_cast<std::uint32_t>(std::min<std::size_t>(bytes.size() / sizeof(Cell), ~0U)));
        write_bytes(block.address(), bytes);
        return block;
    }

    void shrink() { CellBuffer::shrink(top()); }

    /// More than half of the limit has been handed out, so what can do without more should.
    [[nodiscard]] bool crowded() const { return top() > max_cells() / 2; }

private:
    void make_room(std::uint64_t end) override { reserve(end); }
};

}  // namespace brazier
