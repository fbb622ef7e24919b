#include "render/cpu/programs/key_ring.h"

namespace brazier::cpu {

std::uint32_t keys_below(const CellBuffer& heap, const Cell& ring, std::uint32_t stride, Ticks limit, bool by_number) {
    const auto is_below = [&](std::uint32_t key) {
        return heap.read<std::array<Ticks, 2>>(key_address(ring, stride, key))[by_number ? 1 : 0] < limit;
    };
    // Nearly all that is asked about is recent.
    std::uint32_t high = ring[3];
    for (int tries = 0; tries < 2; ++tries, --high) {
        if (high == 0 || is_below(high - 1)) return high;
    }
    std::uint32_t low = 0;
    while (low < high) {
        const std::uint32_t middle = (low + high) / 2;
        is_below(middle) ? low = middle + 1 : high = middle;
    }
    return low;
}

}  // namespace brazier::cpu
