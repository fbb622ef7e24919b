#include "io/image_cache.h"

#include <algorithm>

#include "core/text.h"

namespace brazier {
namespace {

constexpr std::uint8_t kPadding = 64, kNoDigit = 65;

constexpr auto kBase64 = [] {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> values{};
    values.fill(kNoDigit);
    for (const char c : std::string_view("=\n\r ")) values[c] = kPadding;
    for (std::uint8_t digit = 0; digit < kPadding; ++digit) values[kDigits[digit]] = digit;
    return values;
}();

void flip(Image& image) {
    const std::ptrdiff_t row = std::ptrdiff_t{4} * image.width;
    for (std::uint32_t y = 0; y < image.height / 2; ++y) {
        const auto top = image.rgba.begin() + (y * row);
        std::swap_ranges(top, top + row, image.rgba.end() - ((y + 1) * row));
    }
}

}  // namespace

std::string decode_data_url(std::string_view url) {
    constexpr std::string_view kMarker = ";base64,";
    const std::size_t marker = url.find(kMarker);
    if (marker == std::string_view::npos) fail(ErrorCode::BadFile, "the data URL is not base64");

    std::string bytes;
    bytes.reserve(url.size() / 4 * 3);
    std::uint32_t bits = 0;
    unsigned held = 0;
    for (const char c : url.substr(marker + kMarker.size())) {
        const std::uint8_t digit = kBase64[static_cast<unsigned char>(c)];
        if (digit == kPadding) continue;
        if (digit == kNoDigit) fail(ErrorCode::BadFile, "the data URL holds a character that base64 does not have");
        bits = (bits << 6U) | digit;
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes += static_cast<char>(bits >> held);
    }
    return bytes;
}

SharedImage ImageCache::get(std::string_view url) {
    if (const auto known = images_.find(url); known != images_.end()) return known->second;
    SharedImage image;
    if (url.starts_with("data:")) {
        loading_.allowance().spend(Allowance::Of::Steps, static_cast<double>(url.size()) / 16);
        image = std::make_shared<const Image>(loading_.decode(decode_data_url(url)));
    } else {
        files_.push_back(loading_.resolve(document_, url));
        image = loading_.image_at(files_.back());
    }
    return images_[std::string(url)] = std::move(image);
}

SharedImage ImageCache::upside_down(const SharedImage& image) {
    SharedImage& flipped = flipped_[image];
    if (!flipped) flipped = loading_.edited(*image, flip);
    return flipped;
}

}  // namespace brazier
