#pragma once

#include "runtime/effects/play_records.h"

namespace brazier {

/// A ring of keys in the heap, oldest first, each beginning with its time. Adding one uploads only that one.
class History {
public:
    History() = default;
    explicit History(std::uint32_t key_cells) : stride_(key_cells) {}

    [[nodiscard]] std::uint32_t size() const { return count_; }
    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] Address key(std::uint32_t number) const {
        return block_.address() + (((first_ + number) & (capacity_ - 1)) * stride_);
    }
    [[nodiscard]] Address last() const { return key(count_ - 1); }
    [[nodiscard]] Ticks time(const Heap& heap, std::uint32_t number) const {
        return heap.read<std::array<Ticks, 2>>(key(number))[0];
    }
    [[nodiscard]] Cell cell() const { return {block_.address(), capacity_ - 1, first_, count_}; }

    /// Returns where to write a new last key. A ring that can grow no more first thins its older
    /// half, calling `merge(before, dropped, after)` with the addresses round each key that goes.
    template <class Merge>
    Address append(Heap& heap, Merge merge) {
        if (count_ == capacity_ && !grow(heap)) thin(heap, merge);
        ++count_;
        return last();
    }

    /// False if there is no memory. After true, `append` never throws.
    [[nodiscard]] bool reserve(Heap& heap);
    /// Drops the keys that nothing later than `time` depends on.
    void forget(const Heap& heap, Ticks time);
    /// For the heap to move.
    [[nodiscard]] Block& block() { return block_; }
    void clear() { count_ = 0; }

private:
    bool grow(Heap& heap);
    void resize(Heap& heap, std::uint32_t capacity);

    template <class Merge>
    void thin(Heap& heap, Merge merge) {
        const std::uint32_t dropped = count_ / 4;
        for (std::uint32_t pair = 0; pair < dropped; ++pair)
            merge(key(2 * pair), key((2 * pair) + 1), key((2 * pair) + 2));
        for (std::uint32_t pair = dropped; pair-- > 0;) heap.copy(key(2 * pair), key(dropped + pair), stride_);
        first_ += dropped;
        count_ -= dropped;
    }

    Block block_;
    std::uint32_t stride_ = 1, capacity_ = 0, first_ = 0, count_ = 0;
};

}  // namespace brazier
