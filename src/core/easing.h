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
    /// It strays at most this far below 0 and above 1.
    [[nodiscard]] float overshoot() const;
    /// As `ease` in easing.wgsl takes it: 0 for linear, then three directions for each family.
    [[nodiscard]] std::uint32_t number() const { return number_; }
    explicit Easing(std::uint32_t number) : number_(number) {}

private:
    std::uint32_t number_;
};

}  // namespace brazier
