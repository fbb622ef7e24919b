// JSON as people save it, made strict without moving anything, so that places in it still hold.
#pragma once

#include <string>
#include <string_view>

namespace brazier {

/// UTF-8 with no byte-order mark, from that or from UTF-16.
std::string to_utf8(std::string_view bytes);

/// Blanks out comments and trailing commas. Returns the offset at which nesting becomes too deep, or npos.
std::size_t make_strict(std::string& text);

/// "line:column", both counted from 1.
std::string place_in(std::string_view text, std::size_t offset);

inline constexpr int kDeepestNesting = 200;

}  // namespace brazier
