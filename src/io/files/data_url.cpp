#include "io/files/data_url.h"

#include <algorithm>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "core/text.h"

namespace brazier {

std::string decode_data_url(std::string_view url) {
    namespace base64 = boost::archive::iterators;
    using Decoder = base64::transform_width<base64::binary_from_base64<const char*>, 8, 6>;

    constexpr std::string_view kMarker = ";base64,";
    const std::size_t marker = url.find(kMarker);
    if (marker == std::string_view::npos) fail(ErrorCode::BadFile, "the data URL is not base64");

    // Boost decodes digits only, with no padding or line breaks.
    std::string digits(url.substr(marker + kMarker.size()));
    std::erase_if(digits, [](char c) { return c == '=' || c == '\n' || c == '\r' || c == ' '; });
    std::string bytes(digits.size() * 3 / 4, '\0');
    try {
        std::copy_n(Decoder(digits.c_str()), bytes.size(), bytes.begin());
    } catch (const base64::dataflow_exception&) {
        fail(ErrorCode::BadFile, "the data URL holds a character that base64 does not have");
    }
    return bytes;
}

}  // namespace brazier
