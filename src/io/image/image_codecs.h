// PNG, JPEG, WebP and KTX2, told apart by content. Each call throws BadFile with the cause alone.
#pragma once

#include <string_view>

#include "brazier/host.hpp"
#include "brazier/image.hpp"

namespace brazier {

enum class ImageFormat : std::uint8_t { Png, Jpeg, WebP, Ktx2 };

/// The size that its header gives, with no pixels. It refuses one that no texture can have.
Image measure_image(std::string_view bytes);

/// Refuses a size that no texture can have, or that is not that of so many bytes of RGBA.
void check_pixels(std::uint32_t width, std::uint32_t height, std::size_t bytes);

Image decode_image(std::string_view bytes, const Host& host = {});

/// Whether KTX2 can be decoded. Each platform has its own.
bool can_transcode(const Host& host);

/// For a decoder to fill. It refuses a size that is not the header's, which has been paid for.
Image blank_image(std::string_view bytes, std::int64_t width, std::int64_t height);

[[noreturn]] void refuse_damaged(ImageFormat format, std::string_view cause = {});

/// Defined by the platform.
Image decode_as(ImageFormat format, std::string_view bytes, const Host& host);

/// The offset of the first segment that is wanted, or npos. `data` runs from its contents to the end of the file.
std::size_t find_jpeg_segment(std::string_view bytes, bool (*is_wanted)(std::uint32_t marker, std::string_view data));

/// The number in `count` bytes from `at`, or zero if there are not so many.
std::uint32_t big_endian(std::string_view bytes, std::size_t at, std::size_t count);

}  // namespace brazier
