#include "render/mipmaps.h"

#include <algorithm>
#include <array>

#include "core/color.h"

namespace brazier {
namespace {

/// Stored bytes as the values that are averaged, and back.
class Transfer {
public:
    explicit Transfer(bool as_stored) {
        for (std::size_t byte = 0; byte < values_.size(); ++byte) {
            const float stored = static_cast<float>(byte) / 255;
            values_[byte] = as_stored ? stored : to_linear(stored);
        }
    }

    [[nodiscard]] float decode(std::uint8_t byte) const { return values_[byte]; }

    [[nodiscard]] std::uint8_t encode(float value) const {
        std::size_t byte = 0;
        for (std::size_t step = 128; step > 0; step /= 2)
            byte += values_[byte + step - 1] + values_[byte + step] <= 2 * value ? step : 0;
        return static_cast<std::uint8_t>(byte);
    }

private:
    std::array<float, 256> values_{};
};

const std::uint8_t* texel(const Image& image, std::uint32_t x, std::uint32_t y) {
    return &image.rgba[4 * ((std::size_t{y} * image.width) + x)];
}

}  // namespace

Image pad(const Image& image, std::uint32_t width, std::uint32_t height) {
    Image padded{.width = width, .height = height, .rgba = std::vector<std::uint8_t>(std::size_t{4} * width * height)};
    auto out = padded.rgba.begin();
    for (std::uint32_t y = 0; y < height; ++y) {
        const std::uint32_t row = std::min(y, image.height - 1);
        out = std::copy_n(texel(image, 0, row), 4 * image.width, out);
        for (std::uint32_t x = image.width; x < width; ++x)
            out = std::copy_n(texel(image, image.width - 1, row), 4, out);
    }
    return padded;
}

Image halve(const Image& image, bool as_stored) {
    const Transfer transfer(as_stored);
    Image half{.width = image.width / 2, .height = image.height / 2, .rgba = {}};
    half.rgba.reserve(image.rgba.size() / 4);
    for (std::uint32_t y = 0; y < image.height; y += 2) {
        for (std::uint32_t x = 0; x < image.width; x += 2) {
            const std::array four = {texel(image, x, y), texel(image, x + 1, y), texel(image, x, y + 1),
                                     texel(image, x + 1, y + 1)};
            const int alpha = four[0][3] + four[1][3] + four[2][3] + four[3][3];
            for (int channel = 0; channel < 3; ++channel) {
                float sum = 0;
                for (const std::uint8_t* source : four)
                    sum += transfer.decode(source[channel]) * static_cast<float>(alpha > 0 ? source[3] : 1);
                half.rgba.push_back(transfer.encode(sum / static_cast<float>(alpha > 0 ? alpha : 4)));
            }
            half.rgba.push_back(static_cast<std::uint8_t>((alpha + 2) / 4));
        }
    }
    return half;
}

}  // namespace brazier
