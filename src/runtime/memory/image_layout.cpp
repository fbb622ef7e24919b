#include "runtime/memory/image_layout.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace brazier {
namespace {

/// A sheet has between these many halvings, if its frames have them. With the most, it is padded by up to 63 texels.
constexpr std::uint32_t kFewestHalvings = 3, kMostHalvings = 6;
/// Padding is at most one part in 2 to this power, but for small frames.
constexpr std::uint32_t kPaddingBits = 5;
/// A cut-out keeps 4 texels a side, since a single one is all hole or has none.
constexpr std::uint32_t kCutOutBits = 2;
/// A sprite's level is packed in such steps.
constexpr float kStepsPerLevel = 32;

std::uint32_t halvings_in(const Sheet& sheet) {
    return static_cast<std::uint32_t>(std::bit_width(std::min(sheet.frame_width, sheet.frame_height))) - 1;
}

std::uint32_t minus(std::uint32_t a, std::uint32_t b) { return a - std::min(a, b); }

}  // namespace

ImageLayout lay_out(std::uint32_t width, std::uint32_t height, const ImageUse& use, std::uint32_t max_side) {
    Sheet main{.frame_width = std::max(width / use.columns, 1U),
               .frame_height = std::max(height / use.rows, 1U),
               .columns = use.columns,
               .rows = use.rows};
    const std::uint32_t wanted = minus(halvings_in(main), use.cutoff > 0 ? kCutOutBits : 0);
    const auto unpadded = static_cast<std::uint32_t>(std::countr_zero(main.frame_width | main.frame_height));
    // Beside an image that fills a layer, a tail would take another.
    const bool fills_layer = std::min(width, height) >= max_side;
    const std::uint32_t usual = std::max({minus(halvings_in(main), kPaddingBits), kFewestHalvings, unpadded});
    main.last_level = std::min({wanted, usual, fills_layer ? wanted : kMostHalvings});
    while (main.last_level > 0 && std::max(main.width(), main.height()) > max_side) --main.last_level;
    if (main.last_level == wanted) return {.main = main, .tail = {}, .last_level = static_cast<float>(wanted)};

    // A main sheet with few levels has large frames in its tail, which must still fit.
    const auto tail_side = [&](std::uint32_t side, std::uint32_t frames) {
        return std::min(std::bit_ceil(main.padded(side) >> main.last_level), std::bit_floor(max_side / frames));
    };
    Sheet tail = main;
    tail.frame_width = tail_side(main.frame_width, main.columns);
    tail.frame_height = tail_side(main.frame_height, main.rows);
    tail.last_level = std::min(halvings_in(tail), kMostHalvings);
    const float shrinking = std::min(static_cast<float>(main.frame_width) / static_cast<float>(tail.frame_width),
                                     static_cast<float>(main.frame_height) / static_cast<float>(tail.frame_height));
    const float first = std::min(std::round(std::log2(shrinking) * kStepsPerLevel) / kStepsPerLevel,
                                 static_cast<float>(main.last_level));
    return {.main = main,
            .tail = tail,
            .tail_level = first,
            .last_level = std::min(first + static_cast<float>(tail.last_level), static_cast<float>(wanted))};
}

}  // namespace brazier
