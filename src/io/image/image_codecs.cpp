// Headers are read here, and not by the decoders, since a browser's tells a size only once it has decoded.
#include "io/image/image_codecs.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "core/text.h"

namespace brazier {
namespace {

using Size = std::array<std::uint32_t, 2>;

constexpr std::uint32_t kMaxSide = 8192;  // WebGPU's default limit on a texture.

ImageFormat format_of(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return ImageFormat::Png;
    if (bytes.starts_with("\xff\xd8")) return ImageFormat::Jpeg;
    if (bytes.starts_with("RIFF")) return ImageFormat::WebP;
    if (bytes.starts_with("\xabKTX 20")) return ImageFormat::Ktx2;
    fail(ErrorCode::BadFile, "this is not a PNG, JPEG or WebP image");
}

void check_sides(std::uint32_t width, std::uint32_t height) {
    if (width > kMaxSide || height > kMaxSide)
        fail(ErrorCode::BadFile, "the image is ", width, "x", height, ", and a side can be at most ", kMaxSide);
}

Size jpeg_size(std::string_view bytes) {
    const std::size_t frame = find_jpeg_segment(bytes, [](std::uint32_t marker, std::string_view) {
        return (marker & 0xf0U) == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
    });
    return frame == std::string_view::npos ? Size{}
                                           : Size{big_endian(bytes, frame + 7, 2), big_endian(bytes, frame + 5, 2)};
}

Size webp_size(std::string_view bytes) {
    if (bytes.size() < 30) return {};
    const auto bits = [bytes](std::size_t first, unsigned count) {
        std::uint32_t number = 0;
        for (std::size_t bit = first + count; bit-- > first;)
            number = (2 * number) + ((big_endian(bytes, bit / 8, 1) >> (bit % 8)) & 1U);
        return number;
    };
    if (bytes[15] == 'X') return {bits(192, 24) + 1, bits(216, 24) + 1};
    if (bytes[15] == 'L') return {bits(168, 14) + 1, bits(182, 14) + 1};
    return {bits(208, 14), bits(224, 14)};
}

Size ktx2_size(std::string_view bytes) {
    constexpr std::size_t kSizeAt = 20;
    Size size{};
    if (bytes.size() >= kSizeAt + sizeof size) std::memcpy(size.data(), &bytes[kSizeAt], sizeof size);
    return size;
}

Size size_of(ImageFormat format, std::string_view bytes) {
    switch (format) {
        case ImageFormat::Jpeg: return jpeg_size(bytes);
        case ImageFormat::WebP: return webp_size(bytes);
        case ImageFormat::Ktx2: return ktx2_size(bytes);
        default: return {big_endian(bytes, 16, 4), big_endian(bytes, 20, 4)};
    }
}

}  // namespace

std::uint32_t big_endian(std::string_view bytes, std::size_t at, std::size_t count) {
    std::uint32_t number = 0;
    if (at + count > bytes.size()) return number;
    for (const char byte : bytes.substr(at, count)) number = (number << 8U) | static_cast<unsigned char>(byte);
    return number;
}

std::size_t find_jpeg_segment(std::string_view bytes, bool (*is_wanted)(std::uint32_t marker, std::string_view data)) {
    std::size_t at = 2;
    while ((at = bytes.find('\xff', at)) != std::string_view::npos) {
        const std::uint32_t marker = big_endian(bytes, at + 1, 1);
        if (is_wanted(marker, bytes.substr(std::min(at + 4, bytes.size())))) break;
        at += marker == 0xff || marker == 0 ? 1 : 2 + big_endian(bytes, at + 2, 2);
    }
    return at;
}

void refuse_damaged(ImageFormat format, std::string_view cause) {
    constexpr std::array kNames = {"PNG", "JPEG", "WebP", "KTX2"};
    fail(ErrorCode::BadFile, "the ", kNames[static_cast<std::size_t>(format)], " is damaged", cause.empty() ? "" : ": ",
         cause);
}

Image measure_image(std::string_view bytes) {
    const ImageFormat format = format_of(bytes);
    const auto [width, height] = size_of(format, bytes);
    if (width == 0 || height == 0) refuse_damaged(format, "it gives no size");
    check_sides(width, height);
    return {.width = width, .height = height, .rgba = {}};
}

void check_pixels(std::uint32_t width, std::uint32_t height, std::size_t bytes) {
    check_sides(width, height);
    if (bytes == 0 || bytes != std::size_t{4} * width * height) {
        fail(ErrorCode::BadFile, "the image is ", width, "x", height, " and has ", bytes,
             " bytes; it needs at least one pixel, and 4 bytes for each");
    }
}

Image blank_image(std::string_view bytes, std::int64_t width, std::int64_t height) {
    Image image = measure_image(bytes);
    if (std::cmp_not_equal(width, image.width))
        std::swap(image.width, image.height);  // A browser turns a photograph upright.
    if (std::cmp_not_equal(width, image.width) || std::cmp_not_equal(height, image.height))
        refuse_damaged(format_of(bytes), "it gives two sizes");
    image.rgba.resize(std::size_t{4} * image.width * image.height);
    return image;
}

Image decode_image(std::string_view bytes, const Host& host) {
    const ImageFormat format = format_of(bytes);
    if (format == ImageFormat::Ktx2 && !can_transcode(host))
        fail(ErrorCode::BadFile, "this is a KTX2 image, and the host has given no transcoder");
    return decode_as(format, bytes, host);
}

}  // namespace brazier
