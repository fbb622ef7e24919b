#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "brazier/image.hpp"

namespace brazier {

inline Image clear_image(std::uint32_t width, std::uint32_t height) {
    return {.width = width, .height = height, .rgba = std::vector<std::uint8_t>(std::size_t{4} * width * height)};
}

/// Its four bytes.
template <class AnyImage>
auto* texel_at(AnyImage& image, std::uint32_t x, std::uint32_t y) {
    return image.rgba.data() + (4 * ((std::size_t{y} * image.width) + x));
}

/// Calls `visit(x, y)`, row by row.
template <class Visit>
void for_each_texel(const Image& image, const Visit& visit) {
    for (std::uint32_t y = 0; y < image.height; ++y) {
        for (std::uint32_t x = 0; x < image.width; ++x) visit(x, y);
    }
}

}  // namespace brazier
