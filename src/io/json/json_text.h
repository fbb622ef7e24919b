// JSON as people save it, made strict without moving anything, so that places in it still hold.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace brazier {

/// UTF-8 with no byte-order mark, from that or from UTF-16. Throws BadFile, with `name`, if it is too long.
std::string to_utf8(std::string_view bytes, std::string_view name);

/// What a pass over the text finds before it is parsed.
struct Survey {
    std::size_t values = 0;         ///< Keys count too.
    std::size_t key_levels = 0;     ///< How deep keys lie in their objects' search trees, past the first few levels.
    std::string_view repeated_key;  ///< In the text. Null if there is none.
    /// The outermost object's keys as they are written, each with its value if that is text.
    std::map<std::string_view, std::string_view> outermost;
};

/// Blanks out comments and trailing commas. Past a limit it throws BadFile, with `name` and the place.
Survey make_strict(std::string& text, std::string_view name);

/// "line:column", both counted from 1.
std::string place_in(std::string_view text, std::size_t offset);

inline constexpr std::size_t kMaxNesting = 200, kMaxEntries = 1U << 14U;

}  // namespace brazier
