#include "io/image_cache.h"

#include <algorithm>

#include "core/text.h"
#include "io/files.h"
#include "io/image_codecs.h"

namespace brazier {

std::string decode_data_url(std::string_view url) {
    constexpr std::string_view kMarker = ";base64,";
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const std::size_t marker = url.find(kMarker);
    if (marker == std::string_view::npos) fail(ErrorCode::BadFile, "the data URL is not base64");

    std::string bytes;
    std::uint32_t bits = 0;
    unsigned held = 0;
    for (const char c : url.substr(marker + kMarker.size())) {
        if (c == '=' || c == '\n' || c == '\r' || c == ' ') continue;
        const std::size_t digit = kDigits.find(c);
        if (digit == std::string_view::npos)
            fail(ErrorCode::BadFile, "the data URL holds a character that base64 does not have");
        bits = (bits << 6U) | static_cast<std::uint32_t>(digit);
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes += static_cast<char>(bits >> held);
    }
    return bytes;
}

std::string local_path(std::string_view document, std::string_view url) {
    if (url.find("://") != std::string_view::npos)
        fail(ErrorCode::BadFile, in_quotes(url), " is a web address; save what it names beside the file");
    const auto is_control = [](char c) { return static_cast<unsigned char>(c) < 0x20; };
    if (std::ranges::any_of(url, is_control))
        fail(ErrorCode::BadFile, "the path ", in_quotes(url), " holds a control character");
    return path_beside(document, url);
}

std::shared_ptr<const Image> ImageCache::get(std::string_view url) {
    if (const auto known = images_.find(url); known != images_.end()) return known->second;
    if (url.empty()) fail(ErrorCode::BadFile, "the image's path is empty");
    if (url.starts_with("data:"))
        return images_[std::string(url)] = std::make_shared<const Image>(decode_image(decode_data_url(url)));

    files_.push_back(local_path(document_, url));
    auto image = std::make_shared<const Image>(load_image(files_.back(), reader_));
    return images_[std::string(url)] = std::move(image);
}

}  // namespace brazier
