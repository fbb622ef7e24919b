#include "io/image/native/orientation.h"

#include <algorithm>
#include <string>

#include "io/image/image_codecs.h"

namespace brazier {
namespace {

/// 1 is upright, and 2 to 8 are the other ways to lay a picture down.
std::uint32_t orientation_in(std::string_view exif) {
    const auto number = [exif](std::size_t at, std::size_t count) {
        std::string digits(exif.substr(std::min(at, exif.size()), count));
        if (exif.starts_with("II")) std::ranges::reverse(digits);
        return big_endian(digits, 0, count);
    };
    constexpr std::uint32_t kOrientationTag = 0x112;
    constexpr std::size_t kEntryBytes = 12;
    const std::size_t directory = number(4, 4);
    for (std::size_t entry = 0, entries = number(directory, 2); entry < entries; ++entry) {
        const std::size_t at = directory + 2 + (entry * kEntryBytes);
        if (number(at, 2) == kOrientationTag) return number(at + 8, 2);
    }
    return 1;
}

}  // namespace

Image upright(Image image, std::string_view exif) {
    const std::uint32_t orientation = orientation_in(exif);
    if (orientation < 2 || orientation > 8) return image;
    const bool transposes = orientation > 4;
    const bool mirrors_columns = orientation == 2 || orientation == 3 || orientation > 6;
    const bool mirrors_rows = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Image turned = image;
    if (transposes) std::swap(turned.width, turned.height);
    for (std::size_t row = 0; row < image.height; ++row) {
        for (std::size_t column = 0; column < image.width; ++column) {
            const std::size_t x = mirrors_columns ? image.width - 1 - column : column;
            const std::size_t y = mirrors_rows ? image.height - 1 - row : row;
            const std::size_t to = transposes ? (x * turned.width) + y : (y * turned.width) + x;
            std::copy_n(&image.rgba[4 * ((row * image.width) + column)], 4, &turned.rgba[4 * to]);
        }
    }
    return turned;
}

}  // namespace brazier
