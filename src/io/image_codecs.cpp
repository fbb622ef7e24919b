#include "io/image_codecs.h"

#include "core/text.h"
#include "io/files.h"

namespace brazier {

Image blank_image(std::int64_t width, std::int64_t height) {
    constexpr std::int64_t kLongestSide = 8192;  // WebGPU's default limit on a texture.
    if (width < 1 || height < 1 || width > kLongestSide || height > kLongestSide) {
        fail(ErrorCode::BadFile, "the image is ", width, "x", height, ", and a side must be from 1 to ", kLongestSide);
    }
    return {.width = static_cast<std::uint32_t>(width),
            .height = static_cast<std::uint32_t>(height),
            .rgba = std::vector<std::uint8_t>(static_cast<std::size_t>(4 * width * height))};
}

Image decode_image(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return decode_as(ImageFormat::Png, bytes);
    if (bytes.starts_with("\xff\xd8")) return decode_as(ImageFormat::Jpeg, bytes);
    if (bytes.starts_with("RIFF")) return decode_as(ImageFormat::WebP, bytes);
    fail(ErrorCode::BadFile, "this is not a PNG, JPEG or WebP image");
}

Image load_image(std::string_view path, const ReadFile& read_file) {
    const std::string bytes = brazier::read_file(path, read_file);
    try {
        return decode_image(bytes);
    } catch (const Error& error) {
        fail(error.code(), path, ": ", error.what());
    }
}

}  // namespace brazier
