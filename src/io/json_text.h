// JSON as people save it, made strict without moving anything, so that places in it still hold.
#pragma once

#include <string>
#include <string_view>

namespace brazier {

/// UTF-8 with no byte-order mark, from that or from UTF-16.
std::string to_utf8(std::string_view bytes);

/// What a pass over the text finds before it is parsed.
struct Survey {
    std::size_t values = 0;         ///< Keys count too.
    std::string fault;              ///< Empty, or the limit that it passes.
    std::size_t offset = 0;         ///< Of the fault.
    std::string_view repeated_key;  ///< In the text. Null if there is none.
};

/// Blanks out comments and trailing commas. It stops at a fault.
Survey make_strict(std::string& text);

/// "line:column", both counted from 1.
std::string place_in(std::string_view text, std::size_t offset);

inline constexpr std::size_t kDeepestNesting = 200;

}  // namespace brazier
