#include "effect/evaluate.h"

#include <algorithm>
#include <cmath>

#include "core/hash.h"

namespace brazier {
namespace {

constexpr double kTwoTo64 = 18446744073709551616.0;
constexpr Interval kUnit{.low = 0, .high = 1};

/// Smooth, within [-1, 1], and zero at zero. It stands still beyond `farthest`. Twin of `noise` in arithmetic.wgsl.
double noise(double x, double farthest, std::uint32_t key) {
    x = std::clamp(x, -farthest, farthest);
    const double u = x - std::floor(x);
    const auto cell = static_cast<std::uint32_t>(static_cast<std::int64_t>(std::floor(x)));
    const auto tangent = [key](std::uint32_t knot, double distance) {
        const std::uint32_t knot_key = derive(key, knot);
        const double height = knot == 0 ? 0 : unit_random(knot_key, 0) - 0.5;
        return height + (((2.0 * unit_random(knot_key, 1)) - 1) * distance);
    };
    return std::lerp(tangent(cell, u), tangent(cell + 1, u - 1), u * u * (3 - (2 * u)));
}

double phase(Ticks clock, double turns_per_second) {
    return static_cast<double>(static_cast<std::uint64_t>(clock) * phase_step(turns_per_second)) / kTwoTo64;
}

Interval unary_range(Op op, Interval x, Slack slack) {
    const Interval ends = Interval::between(apply(op, x.low, 0, slack), apply(op, x.high, 0, slack));
    if (x.low == x.high && op != Op::Noise) return ends;
    const bool crosses_zero = x.low <= 0 && x.high >= 0;
    const auto holds_repeat_of = [x](double point) { return std::floor(x.high - point) >= x.low - point; };
    switch (op) {
        case Op::Noise: return Interval::around_zero(1);
        case Op::Sine:
            return {.low = holds_repeat_of(0.75) ? -1 : ends.low, .high = holds_repeat_of(0.25) ? 1 : ends.high};
        case Op::Fract: return apply(Op::Floor, x.low, 0, slack) == apply(Op::Floor, x.high, 0, slack) ? ends : kUnit;
        case Op::Abs: return crosses_zero ? Interval{.low = 0, .high = ends.high} : ends;
        case Op::Reciprocal: return crosses_zero ? Interval::around_zero(kHuge) : ends;
        default: return ends;  // The rest only rise.
    }
}

Interval mod_range(Interval x, Interval period, Slack slack) {
    if (period.low == period.high && x.high - x.low < std::abs(period.low) / 2) {
        const Interval ends{.low = apply(Op::Mod, x.low, period.low, slack),
                            .high = apply(Op::Mod, x.high, period.low, slack)};
        if (ends.low <= ends.high) return ends;
    }
    const Interval any = hull(period, {});
    return x.low >= 0 && period.low >= 0 ? Interval{.low = 0, .high = std::min(any.high, x.high)} : any;
}

Interval power_range(Interval base, Interval exponent) {
    // A positive base's power only rises or only falls with either number, so its extremes are at the corners.
    const auto corners = [exponent](double least, double most) {
        const auto at = [exponent](double x) {
            return Interval::between(apply(Op::Power, x, exponent.low), apply(Op::Power, x, exponent.high));
        };
        return hull(at(std::max(least, 1 / kHuge)), at(std::max(most, 1 / kHuge)));
    };
    if (base.low > 1 / kHuge) return corners(base.low, base.high);
    Interval values = hull(base.high > 0 ? corners(0, base.high) : Interval{}, {});
    const double first_whole = std::ceil(exponent.low - kFloatSlack.at(exponent.low));
    const double last_whole = apply(Op::Floor, exponent.high);
    if (first_whole <= 0 && last_whole >= 0) values = hull(values, kUnit);
    if (base.low >= 0 || first_whole > last_whole) return values;
    const double largest = corners(-base.high, -base.low).high;
    const bool is_even = first_whole == last_whole && std::fmod(first_whole, 2) == 0;
    return hull(values, {.low = is_even ? 0 : -largest, .high = largest});
}

Interval binary_range(Op op, Interval a, Interval b, Slack slack) {
    if (a.low == a.high && b.low == b.high) return Interval::exactly(apply(op, a.low, b.low, slack));
    const auto with = [op, b](double x) { return Interval::between(apply(op, x, b.low), apply(op, x, b.high)); };
    switch (op) {
        case Op::Mod: return mod_range(a, b, slack);
        case Op::Power: return power_range(a, b);
        default: return hull(with(a.low), with(a.high));
    }
}

}  // namespace

std::uint64_t phase_step(double turns_per_second) {
    const double size = std::fmod(std::abs(turns_per_second) / kTicksPerSecond, 1);
    const auto step = static_cast<std::uint64_t>(std::isfinite(size) ? size * kTwoTo64 : 0);
    return turns_per_second < 0 ? 0 - step : step;
}

double evaluate(const Expr& expr, const Inputs& inputs) {
    switch (expr.op()) {
        case Op::Constant: return expr.value();
        case Op::Progress: return inputs.age / inputs.life;
        case Op::Age: return inputs.age;
        case Op::Life: return inputs.life;
        case Op::Index: return inputs.index;
        case Op::Cycle: return inputs.cycle;
        case Op::BirthCycle: return inputs.birth_cycle;
        case Op::U:
        case Op::V: return 0;
        case Op::Time:
        case Op::Clock: return to_seconds(inputs.clock);
        case Op::BirthTime: return to_seconds(inputs.birth_clock);
        case Op::Random: return unit_random(inputs.particle_key, expr.operand());
        case Op::ShotRandom: return unit_random(inputs.shot_key, expr.operand());
        case Op::PlayRandom: return unit_random(inputs.play_key, expr.operand());
        case Op::Parameter: return inputs.parameters[expr.operand()];
        case Op::BirthParameter: return inputs.birth_parameters[expr.operand()];
        case Op::Phase: return phase(inputs.clock, expr.value());
        case Op::BirthPhase: return phase(inputs.birth_clock, expr.value());
        case Op::Curve: return expr.curve()(evaluate(expr.first(), inputs));
        case Op::Noise:
            return noise(evaluate(expr.first(), inputs), expr.needs_wide() ? 1e14 : 1e9,
                         derive(inputs.particle_key, expr.operand()));
        default: return apply(expr.op(), evaluate(expr.first(), inputs), evaluate(expr.second(), inputs), expr.slack());
    }
}

Interval range(const Expr& expr, const InputRanges& inputs) {
    const Op op = expr.op();
    switch (op) {
        case Op::Constant: return Interval::exactly(expr.value());
        case Op::Age: return {.low = 0, .high = inputs.life.high};
        case Op::Life: return inputs.life;
        case Op::Index: return inputs.index;
        case Op::U: return inputs.u;
        case Op::V: return inputs.v;
        case Op::Parameter:
        case Op::BirthParameter:
            return {.low = inputs.min_parameters[expr.operand()], .high = inputs.max_parameters[expr.operand()]};
        case Op::Time:
        case Op::BirthTime:
        case Op::Clock: return inputs.time;
        default: break;
    }
    if (is_input(op)) return kUnit;

    const Interval a = range(expr.first(), inputs);
    if (op == Op::Curve) return expr.curve().range(a);
    if (!is_binary(op)) return unary_range(op, a, expr.slack());
    return binary_range(op, a, range(expr.second(), inputs), expr.slack());
}

}  // namespace brazier
