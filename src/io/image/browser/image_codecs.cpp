// Images by the browser's own decoders. They answer late, so the page decodes what a DependencyScan finds
// before it loads.
#include "io/image/image_codecs.h"

#include <array>

#include "core/browser_import.h"

// NOLINTNEXTLINE(misc-use-internal-linkage): an import gives it.
enum class Decoded : std::uint8_t {
    Damaged,
    Whole,
    NotTried,  ///< The load is past a limit.
    White,     ///< The world does without images.
};

/// It writes the size of one that is whole.
BRAZIER_IMPORT("files", "findDecoded") Decoded find_decoded(const char* bytes, std::size_t count, std::uint32_t* size);
/// Of the image that was last found.
BRAZIER_IMPORT("files", "copyPixels") void copy_pixels(std::uint8_t* rgba);
BRAZIER_IMPORT("files", "canTranscode") bool page_can_transcode();

namespace brazier {

bool can_transcode(const Host& /*host*/) { return page_can_transcode(); }

Image decode_as(ImageFormat format, std::string_view bytes, const Host& /*host*/) {
    std::array<std::uint32_t, 2> size{};
    const Decoded decoded = find_decoded(bytes.data(), bytes.size(), size.data());
    if (decoded == Decoded::Damaged) refuse_damaged(format);
    if (decoded != Decoded::Whole) {
        Image image = measure_image(bytes);
        if (decoded == Decoded::White) image.rgba.assign(std::size_t{4} * image.width * image.height, 255);
        return image;
    }
    Image image = blank_image(bytes, size[0], size[1]);
    copy_pixels(image.rgba.data());
    return image;
}

}  // namespace brazier
