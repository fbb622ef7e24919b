#include "effect/outline.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace brazier {
namespace {

/// How far a shape reaches toward each side, and then toward each corner.
class Reach {
public:
    void add(vec2 point) {
        const auto [x, y] = std::pair(point.x, point.y);
        const std::array ways = {-x, x, -y, y, -x - y, x - y, y - x, x + y};
        for (std::size_t way = 0; way < ways.size(); ++way) most_[way] = std::max(most_[way], ways[way]);
    }

    /// Of a shape that reaches all four sides.
    static Reach with_diagonals(float reach) {
        Reach result;
        result.most_ = {1, 1, 1, 1, reach, reach, reach, reach};
        return result;
    }

    [[nodiscard]] float size() const { return std::accumulate(most_.begin(), most_.end(), 0.0F); }

    /// Cuts are rounded down further than insets, so that two never cross.
    [[nodiscard]] Outline outline() const {
        Outline result;
        for (std::size_t way = 0; way < 4 && most_[0] > kNothing; ++way) {
            result.insets |= static_cast<std::uint32_t>(std::max((1 - most_[way]) * 127.5F, 0.0F)) << (8 * way);
            result.cuts |= static_cast<std::uint32_t>(std::max(((2 - most_[4 + way]) * 63.75F) - 1, 0.0F)) << (8 * way);
        }
        return result;
    }

private:
    static constexpr float kNothing = -3;
    std::array<float, 8> most_ = {kNothing, kNothing, kNothing, kNothing, kNothing, kNothing, kNothing, kNothing};
};

/// As `look_mask` has them, in shade.wgsl.
Reach reach_of_look(const Sprite& sprite) {
    if (sprite.look == LookKind::Plain) return Reach::with_diagonals(2);
    if (sprite.look == LookKind::Star) return Reach::with_diagonals(1.04F);
    if (sprite.look != LookKind::Polygon) return Reach::with_diagonals(std::numbers::sqrt2_v<float>);
    Reach reach;
    for (std::uint32_t corner = 0; corner < sprite.corners; ++corner) {
        const float angle =
            2 * std::numbers::pi_v<float> * static_cast<float>(corner) / static_cast<float>(sprite.corners);
        reach.add({std::sin(angle), std::cos(angle)});
    }
    return reach;
}

/// Whether each frame lies on the sprite as it does in the image, and its empty texels draw nothing.
bool image_bounds_it(const Sprite& sprite) {
    return sprite.texture && sprite.texture->width % sprite.columns == 0 && sprite.texture->height % sprite.rows == 0 &&
           sprite.tiling == vec2(1) && sprite.scroll[0].is(0) && sprite.scroll[1].is(0) && sprite.wrap == Wrap::Clamp &&
           (sprite.blend != BlendMode::Opaque || sprite.cutoff > 0);
}

bool shows(const Sprite& sprite, std::size_t texel) {
    const std::uint8_t* const rgba = &sprite.texture->rgba[4 * texel];
    const bool has_color = (rgba[0] | rgba[1] | rgba[2]) != 0;
    if (sprite.blend == BlendMode::Additive) return has_color && (rgba[3] != 0 || sprite.premultiplied);
    return rgba[3] != 0 || (has_color && sprite.premultiplied);
}

/// The first texel and the end of what shows of a row, in any frame across.
std::pair<std::uint32_t, std::uint32_t> shown_span(const Sprite& sprite, std::uint32_t y) {
    const std::uint32_t width = sprite.texture->width / sprite.columns;
    std::uint32_t first = width;
    std::uint32_t end = 0;
    for (std::uint32_t column = 0; column < sprite.columns; ++column) {
        const std::size_t row = (std::size_t{y} * sprite.texture->width) + (std::size_t{column} * width);
        for (std::uint32_t x = 0; x < first; ++x) first = shows(sprite, row + x) ? x : first;
        for (std::uint32_t x = width; x > std::max(end, first); --x) end = shows(sprite, row + x - 1) ? x : end;
    }
    return {first, end};
}

Reach reach_of_image(const Sprite& sprite) {
    const Image& image = *sprite.texture;
    const std::uint32_t width = image.width / sprite.columns;
    const std::uint32_t height = image.height / sprite.rows;
    Reach reach;
    for (std::uint32_t y = 0; y < image.height; ++y) {
        const auto [first, end] = shown_span(sprite, y);
        for (std::uint32_t corner = 0; corner < 4 && first < end; ++corner) {
            const vec2 texel(corner % 2 == 0 ? first : end, (y % height) + (corner / 2));
            reach.add(((2.0F * texel / vec2(width, height)) - 1.0F) * vec2(1, -1));
        }
    }
    return reach;
}

}  // namespace

Outline OutlineFitter::fit(const Sprite& sprite) {
    if (!sprite.function.empty() || sprite.decal_depth > 0 || (sprite.layering && sprite.layering->has(LayerUse::Warp)))
        return {};
    const Reach look = reach_of_look(sprite);
    if (!image_bounds_it(sprite)) return look.outline();
    const auto [known, is_new] = images_.try_emplace(
        {sprite.texture.get(), sprite.columns, sprite.rows, sprite.blend == BlendMode::Additive, sprite.premultiplied});
    if (is_new) {
        const Reach image = reach_of_image(sprite);
        known->second = {image.size(), image.outline()};
    }
    return known->second.first < look.size() ? known->second.second : look.outline();
}

}  // namespace brazier
