#include "core/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>

namespace brazier {
namespace {

constexpr std::size_t kLongestQuote = 80, kLongestList = 48;

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// The fewest letters to add, drop, change or swap, ignoring case. Past `most`, it is any larger number.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t maximum) {
    while (!a.empty() && !b.empty() && lower(a[0]) == lower(b[0])) {
        a.remove_prefix(1);
        b.remove_prefix(1);
    }
    if (a.empty() || b.empty() || maximum == 0) return std::max(a.size(), b.size());
    const auto after = [&](std::size_t in_a, std::size_t in_b) {
        return 1 + edit_distance(a.substr(in_a), b.substr(in_b), maximum - 1);
    };
    const bool swapped = a.size() > 1 && b.size() > 1 && lower(a[0]) == lower(b[1]) && lower(a[1]) == lower(b[0]);
    return std::min({after(1, 0), after(0, 1), swapped ? after(2, 2) : after(1, 1)});
}

}  // namespace

void TextPart::append_to(std::string& text) const {
    switch (kind_) {
        case Kind::Terminated: text += text_; break;
        case Kind::Sized: text.append(text_, static_cast<std::size_t>(bits_)); break;
        case Kind::Real: text += to_text(std::bit_cast<double>(bits_)); break;
        case Kind::Signed: text += std::to_string(static_cast<std::int64_t>(bits_)); break;
        case Kind::Unsigned: text += std::to_string(bits_); break;
    }
}

std::string join_parts(std::initializer_list<TextPart> parts) {
    std::string text;
    for (const TextPart& part : parts) part.append_to(text);
    return text;
}

void fail_with_parts(ErrorCode code, std::initializer_list<TextPart> parts) { throw Error(code, join_parts(parts)); }

std::string to_text(double number, int digits) {
    std::array<char, 32> text{};
#ifdef __EMSCRIPTEN__  // It has only one locale, and to_chars would add 100 KB of tables to the download.
    static_cast<void>(std::snprintf(text.data(), text.size(), "%.*g", digits, number));
#else
    std::to_chars(text.data(), &text.back(), number, std::chars_format::general, digits);
#endif
    return text.data();
}

std::string to_text_beside(double number, double other) {
    constexpr int kAllDigits = 17;
    int digits = 6;
    while (number != other && digits < kAllDigits && to_text(number, digits) == to_text(other, digits)) ++digits;
    return to_text(number, digits);
}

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

std::optional<std::string_view> nearest(std::string_view word, std::span<const std::string_view> choices,
                                        std::size_t max_edits) {
    std::optional<std::string_view> best;
    std::size_t minimum = 1 + std::min(max_edits, word.size() / 2);
    for (const std::string_view choice : choices) {
        if (minimum == 0 || word.size() > kLongestQuote) break;
        if (const std::size_t distance = edit_distance(word, choice, minimum - 1); distance < minimum) {
            minimum = distance;
            best = choice;
        }
    }
    return best;
}

std::string suggest(std::string_view word, std::span<const std::string_view> choices) {
    if (choices.empty()) return "there are none";
    if (const auto meant = nearest(word, choices)) return concat("did you mean ", in_quotes(*meant), "?");

    std::string list = "use one of";
    for (const std::string_view& choice : choices.first(std::min(choices.size(), kLongestList)))
        list += concat(&choice == choices.data() ? " " : ", ", in_quotes(choice));
    return choices.size() > kLongestList ? concat(list, " or ", choices.size() - kLongestList, " more") : list;
}

}  // namespace brazier
