// Interval arithmetic: a result holds every value that its operands can give.
#pragma once

#include <algorithm>
#include <cmath>

namespace brazier {

struct Interval {
    double low = 0, high = 0;

    static Interval exactly(double value) { return {.low = value, .high = value}; }
    static Interval between(double a, double b) { return {.low = std::min(a, b), .high = std::max(a, b)}; }
    static Interval around_zero(double reach) { return {.low = -reach, .high = reach}; }

    [[nodiscard]] double magnitude() const { return std::max(std::abs(low), std::abs(high)); }
    [[nodiscard]] bool bounded() const { return std::isfinite(low) && std::isfinite(high); }
};

inline Interval hull(Interval a, Interval b) {
    return {.low = std::min(a.low, b.low), .high = std::max(a.high, b.high)};
}

inline Interval operator+(Interval a, Interval b) { return {.low = a.low + b.low, .high = a.high + b.high}; }

inline Interval operator*(Interval a, Interval b) {
    const auto times = [](double x, double y) { return x == 0 || y == 0 ? 0 : x * y; };  // Zero beats infinity.
    return hull(Interval::between(times(a.low, b.low), times(a.low, b.high)),
                Interval::between(times(a.high, b.low), times(a.high, b.high)));
}

inline Interval operator*(Interval a, double b) { return a * Interval::exactly(b); }

}  // namespace brazier
