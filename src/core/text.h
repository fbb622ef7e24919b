// Building messages.
#pragma once

#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "brazier/error.hpp"

namespace brazier {

/// To so many significant digits, with a point whatever the locale.
std::string to_text(double number, int digits = 6);
/// With enough digits to tell it from `other`, for a message that compares the two.
std::string to_text_beside(double number, double other);

/// In quotes, cut short if long, and with control characters escaped: safe to print.
std::string in_quotes(std::string_view text);

/// The choice that `word` may be a misspelling of.
std::optional<std::string_view> nearest(std::string_view word, std::span<const std::string_view> choices,
                                        std::size_t max_edits = 2);

/// `did you mean "x"?` if one choice is near `word`; otherwise a list of them.
std::string suggest(std::string_view word, std::span<const std::string_view> choices);

template <class... Parts>
std::string concat(const Parts&... parts) {
    std::string text;
    const auto append = [&text]<class Part>(const Part& part) {
        if constexpr (std::floating_point<Part>) {
            text += to_text(part);
        } else if constexpr (std::integral<Part>) {
            text += std::to_string(part);
        } else {
            text += part;
        }
    };
    (append(parts), ...);
    return text;
}

template <class... Parts>
[[noreturn]] void fail(ErrorCode code, const Parts&... parts) {
    throw Error(code, concat(parts...));
}

}  // namespace brazier
