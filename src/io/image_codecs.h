#pragma once

#include <string_view>

#include "brazier/image.hpp"

namespace brazier {

/// PNG, JPEG or WebP. Throws BadFile with the cause alone.
Image decode_image(std::string_view bytes);

enum class ImageFormat : std::uint8_t { Png, Jpeg, WebP };

/// Defined by the platform.
Image decode_as(ImageFormat format, std::string_view bytes);

/// For a decoder to fill. Refuses a size that no texture can have.
Image blank_image(std::int64_t width, std::int64_t height);

}  // namespace brazier
