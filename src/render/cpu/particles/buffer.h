#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <new>
#include <utility>

namespace brazier::cpu {

/// Items that begin on a cache line, with no first values.
template <class Item>
class Buffer {
public:
    /// Makes room for so many. If it must grow, what it held is lost.
    void fit(std::size_t count) {
        needed_ = std::max(needed_, count);
        if (count > capacity_) replace(count + (count / 2));
    }
    /// Gives up its memory if it has needed under a third of that since the last call.
    void trim() {
        if (3 * std::exchange(needed_, 0) < capacity_ && capacity_ * sizeof(Item) > kModestBytes) replace(0);
    }

    [[nodiscard]] Item* data() const { return items_.get(); }
    [[nodiscard]] Item& operator[](std::size_t number) const { return items_.get()[number]; }

private:
    static constexpr std::align_val_t kLine{64};
    static constexpr std::size_t kModestBytes = 1U << 20U;

    struct Free {
        void operator()(Item* items) const { ::operator delete(static_cast<void*>(items), kLine); }
    };

    void replace(std::size_t count) {
        items_.reset();
        capacity_ = 0;
        if (count > PTRDIFF_MAX / sizeof(Item)) throw std::bad_alloc();
        if (count > 0) items_.reset(static_cast<Item*>(::operator new(count * sizeof(Item), kLine)));
        capacity_ = count;
    }

    std::unique_ptr<Item, Free> items_;
    std::size_t capacity_ = 0, needed_ = 0;
};

}  // namespace brazier::cpu
