#include "core/text.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace brazier {
namespace {

constexpr std::size_t kLongestQuote = 80;

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Levenshtein distance, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string in_quotes(std::string_view text) {
    constexpr std::string_view kHex = "0123456789abcdef";
    std::string result = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        const bool continues_letter = (byte & 0xc0U) == 0x80U;
        if (result.size() > kLongestQuote + (continues_letter ? 3 : 0)) return result + "...\"";
        if (byte < 0x20 || byte == 0x7f) {
            result += {'\\', 'x', kHex[byte >> 4U], kHex[byte & 15U]};
        } else {
            result += c;
        }
    }
    return result + '"';
}

std::string suggest(std::string_view word, std::span<const std::string_view> choices) {
    if (choices.empty()) return "there are none";
    word = word.substr(0, kLongestQuote);
    const auto distance = [word](std::string_view choice) { return edit_distance(word, choice); };
    const std::string_view nearest = *std::ranges::min_element(choices, {}, distance);
    if (distance(nearest) <= std::min<std::size_t>(2, word.size() / 2))
        return concat("did you mean ", in_quotes(nearest), "?");

    std::string list = "use one of";
    for (const std::string_view& choice : choices)
        list += concat(&choice == choices.data() ? " " : ", ", in_quotes(choice));
    return list;
}

}  // namespace brazier
