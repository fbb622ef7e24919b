#include "formats/quarks/data_texture.h"

#include <algorithm>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <boost/crc.hpp>
#include <cmath>
#include <glm/packing.hpp>

#include "formats/quarks/javascript/typed_array.h"

namespace brazier::quarks {
namespace {

std::string big_endian_word(std::size_t number) {
    std::string bytes;
    for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(number >> shift);
    return bytes;
}

std::string png_chunk(std::string_view type, std::string_view body) {
    const std::string checked = concat(type, body);
    boost::crc_32_type crc;
    crc.process_bytes(checked.data(), checked.size());
    return big_endian_word(body.size()) + checked + big_endian_word(crc.checksum());
}

/// A zlib stream (RFC 1950) with a stored block for each row, which begins with PNG's filter "none".
std::string stored_rows(const Image& image) {
    constexpr std::uint32_t kAdlerPrime = 65521;
    const std::size_t row_bytes = std::size_t{4} * image.width;
    std::string stream = "\x78\x01";
    std::uint32_t sum = 1;
    std::uint32_t sum_of_sums = 0;
    for (std::size_t row = 0; row < image.height; ++row) {
        const std::size_t length = row_bytes + 1;
        for (const std::size_t byte :
             {std::size_t{row + 1 == image.height ? 1U : 0U}, length, length >> 8U, ~length, ~length >> 8U})
            stream += static_cast<char>(byte);
        for (std::size_t at = 0; at < length; ++at) {
            const std::uint8_t byte = at == 0 ? 0 : image.rgba[(row * row_bytes) + at - 1];
            stream += static_cast<char>(byte);
            sum = (sum + byte) % kAdlerPrime;
            sum_of_sums = (sum_of_sums + sum) % kAdlerPrime;
        }
    }
    return stream + big_endian_word((sum_of_sums << 16U) | sum);
}

}  // namespace

Image read_data_texture(const Node& source) {
    constexpr int kMaxSide = 8192;
    Image image{.width = static_cast<std::uint32_t>(source["width"].integer(1, kMaxSide)),
                .height = static_cast<std::uint32_t>(source["height"].integer(1, kMaxSide)),
                .rgba = {}};
    const TypedArray type(source["type"]);
    const std::vector<double> levels = type.from_list(source["data"]);
    const std::size_t pixels = std::size_t{image.width} * image.height;
    const std::size_t channels = std::min<std::size_t>(levels.size() / pixels, 4);
    if (channels == 0) source["data"].refuse("this has fewer numbers than the image's ", pixels, " pixels");
    // No texture that can be sampled has 16-bit integers, so these are the bits of half floats.
    const bool halves = source["type"].text_or("") == "Uint16Array";
    for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
        std::array<double, 4> color = {0, 0, 0, 1};
        for (std::size_t channel = 0; channel < channels; ++channel) {
            const double level = levels[(pixel * channels) + channel];
            color[channel] = halves ? glm::unpackHalf2x16(static_cast<std::uint32_t>(level)).x : type.normalized(level);
        }
        for (const double level : color)
            image.rgba.push_back(static_cast<std::uint8_t>(level > 0 ? std::lround(255 * std::min(level, 1.0)) : 0));
    }
    return image;
}

std::string data_url_of(const Image& image) {
    namespace base64 = boost::archive::iterators;
    using Encoder = base64::base64_from_binary<base64::transform_width<const char*, 6, 8>>;
    constexpr std::string_view kEightBitRgba("\x08\x06\0\0\0", 5);
    const std::string png =
        "\x89PNG\r\n\x1a\n" +
        png_chunk("IHDR", concat(big_endian_word(image.width), big_endian_word(image.height), kEightBitRgba)) +
        png_chunk("IDAT", stored_rows(image)) + png_chunk("IEND", "");
    return concat("data:image/png;base64,", std::string(Encoder(png.data()), Encoder(png.data() + png.size())),
                  std::string((3 - (png.size() % 3)) % 3, '='));
}

}  // namespace brazier::quarks
