#include "effect/stroke_font.h"

#include <algorithm>
#include <array>

#include "core/linear_algebra.h"

namespace brazier {
namespace {

/// Each pair of digits is a point of a grid, 4 wide and 6 tall. A space lifts the pen.
constexpr auto kStrokes = std::to_array<std::string_view>({"103041453616050110",
                                                           "142620 1030",
                                                           "05163645440100 0040",
                                                           "0516364544334241301001 2333",
                                                           "30360242",
                                                           "460604344341301001",
                                                           "36160501103041433404",
                                                           "06464520",
                                                           "1304051636454433130201103041423313",
                                                           "10304145361605031242",
                                                           "0004264440 0242",
                                                           "00063645443303 3342413000",
                                                           "4536160501103041",
                                                           "00063645413000",
                                                           "46060040 0333",
                                                           "460600 0333",
                                                           "45361605011030414323",
                                                           "0006 4046 0343",
                                                           "1636 1030 2026",
                                                           "4641301001",
                                                           "0006 461340 0313",
                                                           "060040",
                                                           "0006234640",
                                                           "00064046",
                                                           "103041453616050110",
                                                           "00063645443303",
                                                           "103041453616050110 2240",
                                                           "00063645443303 2340",
                                                           "453616050413334241301001",
                                                           "0646 2620",
                                                           "060110304146",
                                                           "062046",
                                                           "0600234046",
                                                           "0046 0640",
                                                           "062346 2320",
                                                           "06460040",
                                                           "0343 2125",
                                                           "1333",
                                                           "2623 2020",
                                                           "051636454423 2020",
                                                           "2020",
                                                           "2110",
                                                           "0046 0505 4141",
                                                           "2121 2424",
                                                           "1036",
                                                           "2625"});
static_assert(kStrokes.size() == StrokeFont::kCharacters.size());

// In texels.
constexpr std::uint32_t kFrameWidth = 48, kFrameHeight = 64;
constexpr float kGridStep = 6.8F, kPenRadius = 4.4F, kOutline = 3.4F;

/// In steps of the grid.
float distance_to(std::string_view strokes, vec2 place) {
    float least = 9;
    for (std::size_t at = 0; at + 3 < strokes.size(); at += strokes[at + 2] == ' ' ? 3 : 2) {
        if (strokes[at + 2] == ' ') continue;
        const vec2 from(strokes[at] - '0', strokes[at + 1] - '0');
        const vec2 way = vec2(strokes[at + 2] - '0', strokes[at + 3] - '0') - from;
        const float share = std::clamp(glm::dot(place - from, way) / std::max(glm::dot(way, way), 1.0F), 0.0F, 1.0F);
        least = std::min(least, glm::distance(place, from + (way * share)));
    }
    return least;
}

Image draw_font() {
    Image image{.width = StrokeFont::kColumns * kFrameWidth, .height = StrokeFont::kRows * kFrameHeight, .rgba = {}};
    const auto level_within = [](float texels) {
        return static_cast<std::uint8_t>(255 * std::clamp(texels + 0.5F, 0.0F, 1.0F));
    };
    for (std::uint32_t y = 0; y < image.height; ++y) {
        for (std::uint32_t x = 0; x < image.width; ++x) {
            const std::size_t frame = (y / kFrameHeight * StrokeFont::kColumns) + (x / kFrameWidth);
            const vec2 from_middle =
                vec2(x % kFrameWidth, y % kFrameHeight) + 0.5F - (vec2(kFrameWidth, kFrameHeight) / 2.0F);
            const vec2 place = vec2(2, 3) + (from_middle * vec2(1, -1) / kGridStep);
            const float inside =
                kPenRadius - (kGridStep * distance_to(frame < kStrokes.size() ? kStrokes[frame] : "", place));
            const std::uint8_t fill = level_within(inside);
            image.rgba.insert(image.rgba.end(), {fill, fill, fill, level_within(inside + kOutline)});
        }
    }
    return image;
}

}  // namespace

const std::shared_ptr<const Image>& StrokeFont::image() {
    static const auto font = std::make_shared<const Image>(draw_font());
    return font;
}

}  // namespace brazier
