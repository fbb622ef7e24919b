#include "effect/arithmetic.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/linear_algebra.h"

namespace brazier {
namespace {

double reciprocal(double x) { return std::abs(x) < 1 / kHuge ? 0 : 1 / x; }

double whole_part(double x, Slack slack) { return std::floor(x + slack.at(x)); }

double modulo(double x, double period, Slack slack) {
    if (reciprocal(period) == 0) return 0;
    // Time wraps on its tick, however long the period is.
    if (slack.relative == kWideSlack.relative) slack.least /= std::max(std::abs(period), 1.0);
    const double rest = x - (period * whole_part(x / period, slack));
    return std::clamp(rest, std::min(period, 0.0), std::max(period, 0.0));
}

double raised(double base, double exponent) {
    const double whole = std::round(exponent);
    const bool is_whole = std::abs(exponent - whole) <= kFloatSlack.at(exponent);
    if (is_whole) return std::pow(whole < 0 ? reciprocal(base) : base, std::abs(whole));
    return base > 0 ? std::pow(base, exponent) : 0;
}

double unlimited(Op op, double a, double b, Slack slack) {
    switch (op) {
        case Op::Sine: return std::sin((a - std::round(a)) * kTurn);
        case Op::Floor: return whole_part(a, slack);
        case Op::Fract: return std::max(a - whole_part(a, slack), 0.0);
        case Op::Abs: return std::abs(a);
        case Op::Sqrt: return std::sqrt(std::max(a, 0.0));
        case Op::Reciprocal: return reciprocal(a);
        case Op::Exp: return std::exp(std::min(a, 80.0));
        case Op::Log: return std::log(std::max(a, 1e-30));
        case Op::Add: return a + b;
        case Op::Multiply: return a * b;
        case Op::Min: return std::min(a, b);
        case Op::Max: return std::max(a, b);
        case Op::Step: return b >= a - Slack{.relative = kFloatRounding}.at(a) ? 1 : 0;
        case Op::Mod: return modulo(a, b, slack);
        case Op::Power: return raised(a, b);
        default: return a;
    }
}

}  // namespace

double Slack::at(double value) const {
    return std::min(std::max(relative * std::abs(value), least), 1.0 / (1U << kMostSlackBits));
}

double apply(Op op, double a, double b, Slack slack) {
    const auto held = [](double x) { return std::clamp(x, -kHuge, kHuge); };
    const double result = unlimited(op, held(a), held(b), slack);
    return std::abs(result) < std::numeric_limits<float>::min() ? 0 : held(result);
}

}  // namespace brazier
