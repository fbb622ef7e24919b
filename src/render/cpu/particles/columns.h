#pragma once

#include "core/prefetch.h"
#include "render/cpu/particles/block_pool.h"

namespace brazier::cpu {

/// The particles of one emitter, oldest first, as a column for each value that they keep.
class Columns {
public:
    [[nodiscard]] std::uint32_t size() const { return end_ - begin_; }
    [[nodiscard]] std::uint32_t width() const { return width_; }
    /// From one column to the next.
    [[nodiscard]] std::size_t stride() const { return capacity_; }
    [[nodiscard]] Word* column(std::size_t number) const { return block_.get() + (number * capacity_) + begin_; }

    /// The processor finds long columns by itself.
    void prefetch_if_few() const {
        if (capacity_ <= 64) prefetch_bytes(block_.get(), sizeof(Word) * capacity_ * width_);
    }

    /// Gives it at least `width` columns. New ones have no values.
    void widen(BlockPool& pool, std::uint32_t width);
    /// Adds particles with no values, and returns the first one's number. If it must grow, it makes room for
    /// `expected`.
    std::uint32_t append(BlockPool& pool, std::uint32_t count, std::uint32_t expected) {
        if (end_ + count > capacity_) make_room(pool, size() + count, expected);
        end_ += count;
        return size() - count;
    }
    void remove_first(std::uint32_t count) { begin_ += count; }
    /// `numbers` rise.
    void remove(std::span<const Word> numbers);
    /// Gives its memory back.
    void clear() {
        block_.reset();
        capacity_ = begin_ = end_ = 0;
    }

private:
    void make_room(BlockPool& pool, std::uint32_t count, std::uint32_t expected);
    void move_to(BlockPool& pool, std::uint32_t width, std::uint64_t capacity);

    BlockPool::Block block_;
    std::uint32_t capacity_ = 0, begin_ = 0, end_ = 0, width_ = 0;
};

}  // namespace brazier::cpu
