// Numbers to and from text, with a point whatever the locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace brazier {

/// Six significant digits.
std::string to_text(double number);

/// Removes a number with no sign from the front of `text`. Absent if there is none, or no double can hold it.
std::optional<double> take_decimal(std::string_view& text);

/// The number with the fewest digits that is the same float: 0.1 for 0.1F.
double shortest_decimal(float number);

}  // namespace brazier
