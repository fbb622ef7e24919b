#include "runtime/memory/heap.h"

#include <algorithm>

namespace brazier {

Block Heap::store(std::span<const std::byte> bytes) {
    Block block(*this, static_cast<std::uint32_t>(std::min<std::size_t>(bytes.size() / sizeof(Cell), ~0U)));
    write_bytes(block.address(), bytes);
    return block;
}

void Heap::compact(std::span<Block*> blocks) {
    merge_free_runs();
    std::ranges::sort(blocks, {}, &Block::address);
    for (Block* block : blocks) {
        const Address from = block->address();
        slide_down(*block);
        if (block->address() != from) copy(from, block->address(), block->cells());
    }
}

void Heap::trim(std::uint32_t end) {
    merge_free_runs();
    shrink(std::max(end, top()));
}

}  // namespace brazier
