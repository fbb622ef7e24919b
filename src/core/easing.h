#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace brazier {

/// A named way from 0 to 1: "linear", or a family and a direction, such as "quadOut".
class Easing {
public:
    static std::optional<Easing> named(std::string_view name);
    static std::vector<std::string> names();

    double operator()(double u) const;

private:
    enum class Direction : std::uint8_t { In, Out, InOut };

    Easing(double (*ease_in)(double), Direction direction) : ease_in_(ease_in), direction_(direction) {}

    double (*ease_in_)(double);
    Direction direction_;
};

}  // namespace brazier
