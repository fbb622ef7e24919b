#pragma once

#include <cstdint>
#include <optional>

#include "core/indexed_heap.h"
#include "core/ticks.h"

namespace brazier {

/// At most one deadline for each slot. A frame in which none is due costs one comparison.
class Deadlines {
public:
    void reserve(std::size_t slots) { heap_.reserve(slots); }
    /// `kNever` or later removes the slot's deadline.
    void set(std::uint32_t slot, Ticks due) { due < kNever ? heap_.set(slot, due) : heap_.erase(slot); }
    /// Removes and returns a slot whose deadline is at or before `now`.
    std::optional<std::uint32_t> take_due(Ticks now) {
        if (heap_.empty() || heap_[0].key > now) return std::nullopt;
        const std::uint32_t slot = heap_[0].slot;
        heap_.erase(slot);
        return slot;
    }
    /// The slot whose deadline is the soonest.
    [[nodiscard]] std::optional<std::uint32_t> next() const {
        return heap_.empty() ? std::nullopt : std::optional(heap_[0].slot);
    }

private:
    IndexedHeap<Ticks> heap_;
};

}  // namespace brazier
