#include "render/cpu/particles/columns.h"

#include <algorithm>

namespace brazier::cpu {

void Columns::widen(BlockPool& pool, std::uint32_t width) {
    if (width <= width_) return;
    if (block_) move_to(pool, width, capacity_);
    width_ = width;
}

void Columns::make_room(BlockPool& pool, std::uint32_t count, std::uint32_t expected) {
    // With a quarter spare, sliding down is rare.
    if (count + (count / 4) > capacity_) {
        move_to(pool, width_, count <= expected ? expected : count + (count / 2));
        return;
    }
    for (std::size_t number = 0; number < width_; ++number)
        std::copy_n(column(number), size(), column(number) - begin_);
    end_ = size();
    begin_ = 0;
}

void Columns::move_to(BlockPool& pool, std::uint32_t width, std::uint64_t capacity) {
    // Long columns begin on cache lines, and an odd number apart, so that they do not compete for the same few.
    const bool is_long = capacity > kBatchLanes;
    if (is_long) capacity = (((capacity + kVectorLanes - 1) / kVectorLanes) | 1U) * kVectorLanes;
    BlockPool::Block block = pool.lend(capacity * width);
    if (!is_long) capacity = BlockPool::words_in(block) / width;
    for (std::size_t number = 0; number < width_ && block_; ++number)
        std::copy_n(column(number), size(), block.get() + (number * capacity));
    block_ = std::move(block);
    capacity_ = static_cast<std::uint32_t>(capacity);
    end_ = size();
    begin_ = 0;
}

void Columns::remove(std::span<const Word> numbers) {
    if (numbers.empty()) return;
    // The older ones move up, since it is mostly they that have died.
    for (std::size_t number = 0; number < width_; ++number) {
        Word* const words = column(number);
        std::size_t to = std::size_t{numbers.back()} + 1;
        for (std::size_t gap = numbers.size(); gap-- > 0;) {
            const Word* const first = words + (gap > 0 ? numbers[gap - 1] + 1 : 0);
            for (const Word* from = words + numbers[gap]; from != first;) words[--to] = *--from;
        }
    }
    begin_ += static_cast<std::uint32_t>(numbers.size());
}

}  // namespace brazier::cpu
