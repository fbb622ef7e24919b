#include "io/image/image_codecs.h"

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <memory>

#include "core/text.h"
#include "io/files/disk.h"

namespace brazier {
namespace {

const unsigned char* data_of(std::string_view bytes) { return reinterpret_cast<const unsigned char*>(bytes.data()); }

/// Without the chunks that say nothing of its pixels. Text can unpack to gigabytes, and a gamma would change the
/// numbers of a normal map, which a browser is told to leave alone.
std::string without_ancillary_chunks(std::string_view png) {
    constexpr std::size_t kSignature = 8;
    constexpr std::size_t kAroundData = 12;
    std::string kept(png.substr(0, kSignature));
    for (std::string_view rest = png.substr(kept.size()); rest.size() >= kAroundData;) {
        const std::string_view chunk = rest.substr(0, kAroundData + big_endian(rest, 0, 4));
        if (chunk[4] < 'a' || chunk.substr(4, 4) == "tRNS") kept += chunk;
        rest.remove_prefix(chunk.size());
    }
    return kept;
}

Image decode_png(std::string_view file) {
    const std::string bytes = without_ancillary_chunks(file);
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    const std::unique_ptr<png_image, decltype(&png_image_free)> owner(&png, png_image_free);
    if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) != 0) {
        Image image = blank_image(file, png.width, png.height);
        png.format = PNG_FORMAT_RGBA;
        png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // As browsers read them.
        if (png_image_finish_read(&png, nullptr, image.rgba.data(), 0, nullptr) != 0) return image;
    }
    refuse_damaged(ImageFormat::Png, static_cast<const char*>(png.message));
}

Image decode_jpeg(std::string_view bytes) {
    const std::unique_ptr<void, decltype(&tj3Destroy)> jpeg(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
    tj3Set(jpeg.get(), TJPARAM_SCANLIMIT, 64);  // Encoders write about ten, and each covers the whole image.
    if (tj3DecompressHeader(jpeg.get(), data_of(bytes), bytes.size()) == 0) {
        Image image = blank_image(bytes, tj3Get(jpeg.get(), TJPARAM_JPEGWIDTH), tj3Get(jpeg.get(), TJPARAM_JPEGHEIGHT));
        if (tj3Decompress8(jpeg.get(), data_of(bytes), bytes.size(), image.rgba.data(), 0, TJPF_RGBA) == 0)
            return image;
    }
    refuse_damaged(ImageFormat::Jpeg, tj3GetErrorStr(jpeg.get()));
}

Image decode_webp(std::string_view bytes) {
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(data_of(bytes), bytes.size(), &features) == VP8_STATUS_OK) {
        if (features.has_animation != 0)
            fail(ErrorCode::BadFile, "the WebP is animated; lay its frames out as a flipbook");
        Image image = blank_image(bytes, features.width, features.height);
        if (WebPDecodeRGBAInto(data_of(bytes), bytes.size(), image.rgba.data(), image.rgba.size(),
                               4 * features.width) != nullptr)
            return image;
    }
    refuse_damaged(ImageFormat::WebP);
}

}  // namespace

Image decode_as(ImageFormat format, std::string_view bytes) {
    if (format == ImageFormat::Png) return decode_png(bytes);
    return format == ImageFormat::Jpeg ? decode_jpeg(bytes) : decode_webp(bytes);
}

std::string encode_png(const Image& image) {
    if (image.rgba.empty() || image.rgba.size() != std::uint64_t{4} * image.width * image.height) {
        fail(ErrorCode::BadArgument, "an image of ", image.width, "x", image.height, " cannot have ", image.rgba.size(),
             " bytes");
    }
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png.width = image.width;
    png.height = image.height;
    png.format = PNG_FORMAT_RGBA;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.rgba.data(), 0, nullptr) == 0) {
        fail(ErrorCode::BadArgument, "cannot encode the image: ", static_cast<const char*>(png.message));
    }
    bytes.resize(size);
    return bytes;
}

void save_png(const Image& image, std::string_view path) { write_to_disk(path, encode_png(image)); }

}  // namespace brazier
