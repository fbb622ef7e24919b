#include "core/easing.h"

#include <array>
#include <cmath>
#include <numbers>

#include "core/text.h"

namespace brazier {
namespace {

constexpr double kPi = std::numbers::pi;

/// A ball dropped from 1 that keeps half its speed at each of three bounces.
double bounce(double u) {
    double time = (1 - u) * 2.75;
    double half_flight = 1;
    while (time > half_flight && half_flight > 0.125) {
        time -= 1.5 * half_flight;
        half_flight /= 2;
    }
    return (half_flight * half_flight) - (time * time);
}

/// 2^(10u - 10), moved so that it starts at 0.
double exponential(double u) { return (std::exp2(10 * u) - 1) / 1023; }

struct Family {
    std::string_view name;
    double (*ease_in)(double);
};

constexpr std::array<Family, 10> kFamilies = {{
    {.name = "quad", .ease_in = [](double u) { return u * u; }},
    {.name = "cubic", .ease_in = [](double u) { return u * u * u; }},
    {.name = "quart", .ease_in = [](double u) { return std::pow(u, 4); }},
    {.name = "quint", .ease_in = [](double u) { return std::pow(u, 5); }},
    {.name = "sine", .ease_in = [](double u) { return 1 - std::cos(u * kPi / 2); }},
    {.name = "circ", .ease_in = [](double u) { return 1 - std::sqrt(std::fmax(1 - (u * u), 0)); }},
    {.name = "expo", .ease_in = exponential},
    {.name = "back", .ease_in = [](double u) { return u * u * (u + (1.70158 * (u - 1))); }},
    {.name = "elastic", .ease_in = [](double u) { return exponential(u) * std::cos((1 - u) * 20 * kPi / 3); }},
    {.name = "bounce", .ease_in = bounce},
}};

constexpr std::array<std::string_view, 3> kDirections = {"In", "Out", "InOut"};

}  // namespace

std::optional<Easing> Easing::named(std::string_view name) {
    if (name == "linear") return Easing(0);
    std::uint32_t number = 0;
    for (const Family& family : kFamilies) {
        for (const std::string_view direction : kDirections) {
            ++number;
            if (name.starts_with(family.name) && name.substr(family.name.size()) == direction) return Easing(number);
        }
    }
    return std::nullopt;
}

std::vector<std::string> Easing::names() {
    std::vector<std::string> names = {"linear"};
    for (const Family& family : kFamilies) {
        for (const std::string_view direction : kDirections) names.push_back(concat(family.name, direction));
    }
    return names;
}

float Easing::overshoot() const {
    const std::string_view family = number_ == 0 ? "" : kFamilies[(number_ - 1) / 3].name;
    return family == "back" || family == "elastic" ? 0.4F : 0;
}

double Easing::operator()(double u) const {
    if (number_ == 0) return u;
    const auto ease_in = kFamilies[(number_ - 1) / 3].ease_in;
    const std::uint32_t direction = (number_ - 1) % 3;
    if (direction == 0) return ease_in(u);
    if (direction == 1) return 1 - ease_in(1 - u);
    return u < 0.5 ? ease_in(2 * u) / 2 : 1 - (ease_in(2 - (2 * u)) / 2);
}

}  // namespace brazier
