#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "brazier/export.h"
#include "brazier/host.hpp"

namespace brazier {

/// 8-bit RGBA with straight alpha, top row first.
struct Image {
    std::uint32_t width = 0, height = 0;  ///< Pixels.
    std::vector<std::uint8_t> rgba;       ///< Four bytes for each pixel, with no padding between rows.
};

/// Reads a PNG, JPEG or WebP file, told apart by content.
[[nodiscard]] BRAZIER_API Image load_image(std::string_view path, const Host& host = {});

/// The bytes of a PNG file.
[[nodiscard]] BRAZIER_API std::string encode_png(const Image& image);

/// Writes an image as a PNG file.
BRAZIER_API void save_png(const Image& image, std::string_view path);

}  // namespace brazier
