#include "core/decimal.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace brazier {

#ifdef __cpp_lib_to_chars

std::string to_text(double number) {
    std::array<char, 32> digits{};
    const auto result =
        std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::general, 6);
    return {digits.data(), result.ptr};
}

std::optional<double> take_decimal(std::string_view& text) {
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc()) return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return number;
}

double shortest_decimal(float number) {
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    double shortest = number;
    std::from_chars(digits.data(), end, shortest);
    return shortest;
}

#else  // libc++ cannot read floats by <charconv>, and writing them would add 100 KB of tables to a download.

namespace {

char local_point() { return *std::localeconv()->decimal_point; }

std::string local_text(double number, int digits) {
    std::array<char, 32> text{};
    static_cast<void>(std::snprintf(text.data(), text.size(), "%.*g", digits, number));
    return text.data();
}

}  // namespace

std::string to_text(double number) {
    std::string text = local_text(number, 6);
    std::ranges::replace(text, local_point(), '.');
    return text;
}

std::optional<double> take_decimal(std::string_view& text) {
    std::string digits(text.substr(0, text.find_first_not_of("0123456789.eE+-")));
    std::ranges::replace(digits, '.', local_point());
    char* end = nullptr;
    const double number = std::strtod(digits.c_str(), &end);
    if (end == digits.c_str() || !std::isfinite(number)) return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(end - digits.c_str()));
    return number;
}

double shortest_decimal(float number) {
    for (int digits = 1; digits <= 9; ++digits) {
        const double rounded = std::strtod(local_text(number, digits).c_str(), nullptr);
        if (static_cast<float>(rounded) == number) return rounded;
    }
    return number;
}

#endif

}  // namespace brazier
