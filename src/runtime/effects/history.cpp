#include "runtime/effects/history.h"

#include "core/faults.h"

namespace brazier {
namespace {

/// Over a minute of changes at 60 frames a second.
constexpr std::uint32_t kMaxKeys = 4096;
/// Thinning needs this many.
constexpr std::uint32_t kMinKeys = 4;

}  // namespace

void History::forget(const Heap& heap, Ticks time) {
    for (; count_ > 1 && this->time(heap, 1) < time; --count_) first_ = (first_ + 1) & (capacity_ - 1);
}

bool History::reserve(Heap& heap) {
    return capacity_ >= kMinKeys || if_there_is_room([&] { resize(heap, kMinKeys); });
}

bool History::grow(Heap& heap) {
    const auto redouble = [&] { resize(heap, std::max(2 * capacity_, 1U)); };
    if (capacity_ >= kMinKeys) return capacity_ < kMaxKeys && !heap.crowded() && if_there_is_room(redouble);
    redouble();
    return true;
}

void History::resize(Heap& heap, std::uint32_t capacity) {
    Block block(heap, capacity * stride_);
    for (std::uint32_t number = 0; number < count_; ++number)
        heap.copy(key(number), block.address() + (number * stride_), stride_);
    block_ = std::move(block);
    capacity_ = capacity;
    first_ = 0;
}

}  // namespace brazier
