#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace brazier {

/// 8-bit RGBA with straight alpha, top row first.
struct Image {
    std::uint32_t width = 0, height = 0;
    std::vector<std::uint8_t> rgba;
};

/// Reads a PNG, JPEG or WebP file, told apart by content.
[[nodiscard]] Image load_image(std::string_view path);

/// The bytes of a PNG file.
[[nodiscard]] std::string encode_png(const Image& image);

void save_png(const Image& image, std::string_view path);

}  // namespace brazier
