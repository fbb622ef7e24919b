#include "runtime/memory/shelves.h"

#include <algorithm>
#include <bit>
#include <tuple>

namespace brazier {
namespace {

/// All layers have one size, so a new one doubles the memory. They are begun once the first has about this side, or
/// that of the largest rectangle, and a quarter more for the small ones that go with it.
constexpr std::uint32_t kUsualLayerSide = 4096;

std::uint32_t aligned(std::uint32_t value, std::uint32_t alignment) {
    return (value + alignment - 1) & ~(alignment - 1);
}

AtlasSize holding(AtlasSize size, const Shelves::Rect& rect) {
    const auto side = [&rect](std::uint32_t present, std::uint32_t end) {
        const std::uint32_t step = std::max({AtlasSize::kMinSide, rect.alignment, std::bit_floor(end) / 16});
        return std::max(present, aligned(end, step));
    };
    return {.width = side(size.width, rect.x + rect.width),
            .height = side(size.height, rect.y + rect.height),
            .layers = std::max(size.layers, rect.layer + 1)};
}

/// The first place with room for `length` among `spans`, which are keyed by where they begin.
template <class Spans, class Length>
std::uint32_t first_gap(const Spans& spans, Length length_of, std::uint32_t length, std::uint32_t alignment) {
    std::uint32_t place = 0;
    for (const auto& [start, span] : spans) {
        if (place + length <= start) break;
        place = aligned(start + span.*length_of, alignment);
    }
    return place;
}

}  // namespace

template <class Visit>
void Shelves::for_each_rect(const Visit& visit) const {
    for (const Layer& layer : layers_) {
        for (const auto& [y, shelf] : layer) {
            for (const auto& [x, rect] : shelf.rects) visit(rect);
        }
    }
}

AtlasSize Shelves::size() const {
    AtlasSize size;
    std::uint32_t alignment = 1;
    for_each_rect([&](const Rect& rect) {
        size = holding(size, rect);
        alignment = std::max(alignment, rect.alignment);
    });
    return {.width = aligned(size.width, alignment), .height = aligned(size.height, alignment), .layers = size.layers};
}

std::optional<Shelves::Rect> Shelves::add(Rect rect, const AtlasSize& limit) {
    const AtlasSize present = size();
    std::uint32_t widest = std::max(rect.width, kUsualLayerSide);
    std::uint32_t tallest = std::max(rect.height, kUsualLayerSide);
    for_each_rect([&](const Rect& other) {
        widest = std::max(widest, other.width);
        tallest = std::max(tallest, other.height);
    });
    const std::uint32_t right = std::min(std::max(widest + (widest / 4), present.width), limit.width);
    const std::uint32_t bottom = std::min(std::max(tallest + (tallest / 4), present.height), limit.height);

    // Best is the fewest layers, then the squarest, then the smallest, and then the least room wasted on its shelf.
    std::optional<Rect> best;
    std::tuple<std::uint32_t, std::uint32_t, std::uint64_t, std::uint32_t> least_cost;
    const auto consider = [&](std::uint32_t x, std::uint32_t y, std::uint32_t waste) {
        if (x + rect.width > right || y + rect.height > bottom) return;
        rect.x = x;
        rect.y = y;
        const auto [width, height, layers] = holding(present, rect);
        const std::tuple cost(layers, std::max(width, height), std::uint64_t{width} * height, waste);
        if (best && cost >= least_cost) return;
        best = rect;
        least_cost = cost;
    };
    for (rect.layer = 0; rect.layer < layers_.size(); ++rect.layer) {
        for (const auto& [y, shelf] : layers_[rect.layer]) {
            if (shelf.height >= rect.height && y % rect.alignment == 0)
                consider(first_gap(shelf.rects, &Rect::width, rect.width, rect.alignment), y,
                         shelf.height - rect.height);
        }
        consider(0, first_gap(layers_[rect.layer], &Shelf::height, rect.height, rect.alignment), rect.height / 2);
    }
    if (rect.layer < limit.layers) consider(0, 0, rect.height);
    if (!best) return best;

    layers_.resize(std::max<std::size_t>(layers_.size(), best->layer + 1));
    Shelf& shelf = layers_[best->layer][best->y];
    shelf.height = std::max(shelf.height, best->height);
    shelf.rects.emplace(best->x, *best);
    return best;
}

void Shelves::remove(const Rect& rect) {
    Layer& layer = layers_[rect.layer];
    const auto place = layer.find(rect.y);
    Shelf& shelf = place->second;
    shelf.rects.erase(rect.x);
    shelf.height = 0;
    for (const auto& [x, other] : shelf.rects) shelf.height = std::max(shelf.height, other.height);
    if (shelf.rects.empty()) layer.erase(place);
    while (!layers_.empty() && layers_.back().empty()) layers_.pop_back();
}

}  // namespace brazier
