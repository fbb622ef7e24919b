#include "effect/draw_order.h"

#include <algorithm>
#include <set>

namespace brazier {

void rank_streams(CompiledEffect& effect) {
    // Heat ripples only the scene, so it goes before all sprites, whatever its order.
    const auto takes_order = [](const Sprite& sprite) { return !sprite.hidden && sprite.blend != BlendMode::Distort; };
    std::set<int> orders;
    std::set<int> levels;
    for (const Stream& stream : effect.streams) {
        const Sprite& sprite = stream.sprite(effect.model);
        if (!takes_order(sprite)) continue;
        orders.insert(sprite.order);
        if (sprite.blend != BlendMode::Additive) levels.insert(sprite.order);
    }
    // Light adds up alike in any order.
    const bool order_matters = orders.size() > 1 && !levels.empty();

    for (std::uint32_t place = 0; Stream& stream : effect.streams) {
        stream.record.sort_bits = std::min(place++, kLastPlace);
        const Sprite& sprite = stream.sprite(effect.model);
        if (!order_matters) continue;
        const auto below = static_cast<std::uint32_t>(std::distance(levels.begin(), levels.lower_bound(sprite.order)));
        const std::uint32_t rank = (2 * below) + (levels.contains(sprite.order) ? 1 : 0);
        stream.record.sort_bits |= (rank << kRankShift) | (static_cast<std::uint32_t>(levels.size()) << kLevelsShift);
    }
}

}  // namespace brazier
