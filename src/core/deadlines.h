#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/ticks.h"

namespace brazier {

/// At most one deadline for each slot, in a binary heap: a frame in which none is due costs one comparison.
class Deadlines {
public:
    void reserve(std::size_t slots);
    /// `kNever` or later removes the slot's deadline.
    void set(std::uint32_t slot, Ticks due);
    /// Removes and returns a slot whose deadline is at or before `now`.
    std::optional<std::uint32_t> take_due(Ticks now);

private:
    struct Entry {
        Ticks due;
        std::uint32_t slot;
    };
    static constexpr std::uint32_t kAbsent = ~0U;

    void settle(std::size_t hole, Entry entry);
    void put(std::size_t place, Entry entry);

    std::vector<Entry> heap_;
    std::vector<std::uint32_t> place_of_slot_;
};

}  // namespace brazier
