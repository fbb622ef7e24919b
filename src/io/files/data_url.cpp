#include "io/files/data_url.h"

#include <array>
#include <cstdint>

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

}  // namespace brazier
