// Looking things up in the rings of keys that play_records.h describes.
#pragma once

#include "runtime/effects/play_records.h"

namespace brazier::cpu {

/// The address of a key in a ring.
inline Address key_address(const Cell& ring, std::uint32_t stride, std::uint32_t key) {
    return ring[0] + (((ring[2] + key) & ring[1]) * stride);
}
/// How many of a ring's keys have a time, or with `by_number` a birth number, below `limit`.
std::uint32_t keys_below(const CellBuffer& heap, const Cell& ring, std::uint32_t stride, Ticks limit,
                         bool by_number = false);

}  // namespace brazier::cpu
