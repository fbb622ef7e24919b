#pragma once

#include <array>

#include "support/support.h"

namespace brazier::test {

using Texel = std::array<std::uint8_t, 4>;

inline constexpr Texel kClearTexel{0, 0, 0, 0}, kWhiteTexel{255, 255, 255, 255};

/// `paint(x, y)` gives each Texel.
template <class Paint>
std::shared_ptr<const Image> painted(std::uint32_t width, std::uint32_t height, const Paint& paint) {
    Image image{.width = width, .height = height, .rgba = std::vector<std::uint8_t>(std::size_t{4} * width * height)};
    std::uint8_t* out = image.rgba.data();
    for (std::uint32_t at = 0; at < width * height; ++at)
        out = std::copy_n(paint(at % width, at / width).data(), 4, out);
    return std::make_shared<const Image>(std::move(image));
}

/// White blades, one texel wide, that cover a quarter of it.
inline std::shared_ptr<const Image> blades_of_grass(std::uint32_t side) {
    return painted(side, side, [](std::uint32_t x, std::uint32_t) { return x % 4 == 1 ? kWhiteTexel : kClearTexel; });
}

/// White on clear black.
inline std::shared_ptr<const Image> white_disc(std::uint32_t side) {
    return painted(side, side, [side](std::uint32_t x, std::uint32_t y) {
        return glm::length((vec2(x, y) / static_cast<float>(side)) - 0.5F) < 0.35F ? kWhiteTexel : kClearTexel;
    });
}

}  // namespace brazier::test
