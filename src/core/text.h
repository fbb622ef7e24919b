// Building messages.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <initializer_list>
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

/// Text or a number, which it does not own. Messages are joined from these in one place, since there are hundreds of
/// them, and code for each would add to a download.
class TextPart {
public:
    explicit TextPart(const char* text) : kind_(Kind::Terminated), text_(text) {}
    explicit TextPart(std::string_view text) : kind_(Kind::Sized), text_(text.data()), bits_(text.size()) {}
    template <std::floating_point Number>
    explicit TextPart(Number number) : kind_(Kind::Real), bits_(std::bit_cast<std::uint64_t>(double{number})) {}
    template <std::integral Number>
    explicit TextPart(Number number)
        : kind_(std::signed_integral<Number> ? Kind::Signed : Kind::Unsigned),
          bits_(static_cast<std::uint64_t>(number)) {}

    void append_to(std::string& text) const;

private:
    enum class Kind : std::uint8_t { Terminated, Sized, Real, Signed, Unsigned };

    Kind kind_;
    const char* text_ = nullptr;
    std::uint64_t bits_ = 0;
};

std::string join_parts(std::initializer_list<TextPart> parts);
[[noreturn]] void fail_with_parts(ErrorCode code, std::initializer_list<TextPart> parts);

template <class... Parts>
std::string concat(const Parts&... parts) {
    return join_parts({TextPart(parts)...});
}

template <class... Parts>
[[noreturn]] void fail(ErrorCode code, const Parts&... parts) {
    fail_with_parts(code, {TextPart(parts)...});
}

}  // namespace brazier
