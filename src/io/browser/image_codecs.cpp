// Images by the browser's own decoders. They answer late, so the page decodes what was asked for and loads again.
#include "io/image_codecs.h"

#include <array>

#include "core/browser_import.h"
#include "core/text.h"

/// False if the browser could not decode it.
BRAZIER_IMPORT("files", "measureImage") bool measure_image(const char* bytes, std::size_t count, std::uint32_t* size);
/// Of the image that was last measured.
BRAZIER_IMPORT("files", "copyPixels") void copy_pixels(std::uint8_t* rgba);

namespace brazier {

Image decode_as(ImageFormat format, std::string_view bytes) {
    constexpr std::array kNames = {"PNG", "JPEG", "WebP"};
    std::array<std::uint32_t, 2> size{};
    if (!measure_image(bytes.data(), bytes.size(), size.data()))
        fail(ErrorCode::BadFile, "the ", kNames[static_cast<std::size_t>(format)], " is damaged");
    Image image = blank_image(size[0], size[1]);
    copy_pixels(image.rgba.data());
    return image;
}

}  // namespace brazier
