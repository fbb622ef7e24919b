// Images by the browser's own decoders. They answer late, so the page decodes what a DependencyScan finds
// before it loads.
#include "io/image/image_codecs.h"

#include <array>

#include "core/browser_import.h"

/// False if the browser could not decode it. The size is zero if the page did not try, because
/// the load is past a limit.
BRAZIER_IMPORT("files", "findDecoded") bool find_decoded(const char* bytes, std::size_t count, std::uint32_t* size);
/// Of the image that was last found.
BRAZIER_IMPORT("files", "copyPixels") void copy_pixels(std::uint8_t* rgba);

namespace brazier {

Image decode_as(ImageFormat format, std::string_view bytes) {
    std::array<std::uint32_t, 2> size{};
    if (!find_decoded(bytes.data(), bytes.size(), size.data())) refuse_damaged(format);
    if (size[0] == 0) return measure_image(bytes);
    Image image = blank_image(bytes, size[0], size[1]);
    copy_pixels(image.rgba.data());
    return image;
}

}  // namespace brazier
