#include "io/image/image_codecs.h"

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <memory>

#include "core/text.h"
#include "io/files/disk.h"
#include "io/image/native/orientation.h"

namespace brazier {
namespace {

constexpr std::size_t kPngSignature = 8;

const unsigned char* data_of(std::string_view bytes) { return reinterpret_cast<const unsigned char*>(bytes.data()); }

/// Each with its length, name and checksum.
std::vector<std::string_view> chunks_of_png(std::string_view png) {
    constexpr std::size_t kAroundData = 12;
    std::vector<std::string_view> chunks;
    for (std::string_view rest = png.substr(std::min(kPngSignature, png.size())); rest.size() >= kAroundData;)
        rest.remove_prefix(chunks.emplace_back(rest.substr(0, kAroundData + big_endian(rest, 0, 4))).size());
    return chunks;
}

/// Browsers heed it only before the pixels.
std::string_view exif_of_png(std::string_view png) {
    for (const std::string_view chunk : chunks_of_png(png)) {
        if (chunk.substr(4, 4) == "eXIf") return chunk.substr(8);
        if (chunk.substr(4, 4) == "IDAT") break;
    }
    return {};
}

std::string_view exif_of_jpeg(std::string_view jpeg) {
    const std::size_t at = find_jpeg_segment(
        jpeg, [](std::uint32_t marker, std::string_view data) { return marker == 0xe1 && data.starts_with("Exif"); });
    constexpr std::size_t kBeforeTiff = 10;
    return at == std::string_view::npos ? "" : jpeg.substr(std::min(at + kBeforeTiff, jpeg.size()));
}

/// Without the chunks that say nothing of its pixels. Text can unpack to gigabytes, and a gamma would change the
/// numbers of a normal map, which a browser is told to leave alone.
std::string without_ancillary_chunks(std::string_view png) {
    std::string kept(png.substr(0, kPngSignature));
    for (const std::string_view chunk : chunks_of_png(png)) {
        if (chunk[4] < 'a' || chunk.substr(4, 4) == "tRNS") kept += chunk;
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

/// Whether its first scan is followed by the marker that ends an image, which cannot stand within a scan's data.
bool is_whole_jpeg(std::string_view bytes) {
    const std::size_t scan =
        find_jpeg_segment(bytes, [](std::uint32_t marker, std::string_view) { return marker == 0xda; });
    return bytes.find("\xff\xd9", scan) != std::string_view::npos;
}

Image decode_jpeg(std::string_view bytes) {
    const std::unique_ptr<void, decltype(&tj3Destroy)> jpeg(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
    tj3Set(jpeg.get(), TJPARAM_SCANLIMIT, 64);  // Encoders write about ten, and each covers the whole image.
    // Browsers show a file that the decoder only warns of, such as one with stray bytes between its segments.
    const auto passes = [&](int status) {
        return status == 0 || (tj3GetErrorCode(jpeg.get()) == TJERR_WARNING && is_whole_jpeg(bytes));
    };
    if (passes(tj3DecompressHeader(jpeg.get(), data_of(bytes), bytes.size()))) {
        Image image = blank_image(bytes, tj3Get(jpeg.get(), TJPARAM_JPEGWIDTH), tj3Get(jpeg.get(), TJPARAM_JPEGHEIGHT));
        if (passes(tj3Decompress8(jpeg.get(), data_of(bytes), bytes.size(), image.rgba.data(), 0, TJPF_RGBA)))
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

Image transcode_ktx2(std::string_view bytes, const Host& host) {
    const Image measured = measure_image(bytes);
    Image image = blank_image(bytes, measured.width, measured.height);
    if (!host.transcode_ktx2(bytes, image)) refuse_damaged(ImageFormat::Ktx2, "the transcoder refused it");
    if (image.width != measured.width || image.height != measured.height)
        fail(ErrorCode::BadFile, "the transcoder changed the size of the image");
    check_pixels(image.width, image.height, image.rgba.size());
    return image;
}

}  // namespace

bool can_transcode(const Host& host) { return static_cast<bool>(host.transcode_ktx2); }

Image decode_as(ImageFormat format, std::string_view bytes, const Host& host) {
    if (format == ImageFormat::Ktx2) return transcode_ktx2(bytes, host);
    if (format == ImageFormat::WebP) return decode_webp(bytes);
    if (format == ImageFormat::Png) return upright(decode_png(bytes), exif_of_png(bytes));
    return upright(decode_jpeg(bytes), exif_of_jpeg(bytes));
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
