#include "effect/evaluate.h"

#include "core/hash.h"

namespace brazier {
namespace {

constexpr double kTwoTo64 = 18446744073709551616.0;
constexpr double kLongestPrewarm = 2e6;
constexpr Interval kUnit{.low = 0, .high = 1};

/// Smooth, within [-1, 1], and zero at zero. Twin of `noise` in program.wgsl.
double noise(double x, std::uint32_t key) {
    const double cell = std::floor(std::clamp(x, -1e9, 1e9));
    const double u = x - cell;
    const auto tangent = [key](double knot, double distance) {
        const std::uint32_t knot_key = derive(key, static_cast<std::uint32_t>(static_cast<std::int32_t>(knot)));
        const double height = knot == 0 ? 0 : unit_random(knot_key, 0) - 0.5;
        return height + (((2.0 * unit_random(knot_key, 1)) - 1) * distance);
    };
    return std::lerp(tangent(cell, u), tangent(cell + 1, u - 1), u * u * (3 - (2 * u)));
}

double phase(Ticks clock, double turns_per_second) {
    return static_cast<double>(static_cast<std::uint64_t>(clock) * phase_step(turns_per_second)) / kTwoTo64;
}

Interval unary_range(Op op, Interval x) {
    const Interval ends = Interval::between(apply(op, x.low), apply(op, x.high));
    const bool crosses_zero = x.low <= 0 && x.high >= 0;
    const auto holds_repeat_of = [x](double point) { return std::floor(x.high - point) >= x.low - point; };
    switch (op) {
        case Op::Noise: return Interval::around_zero(1);
        case Op::Sine:
            return {.low = holds_repeat_of(0.75) ? -1 : ends.low, .high = holds_repeat_of(0.25) ? 1 : ends.high};
        case Op::Fract: return holds_repeat_of(0) ? kUnit : ends;
        case Op::Abs: return crosses_zero ? Interval{.low = 0, .high = ends.high} : ends;
        case Op::Reciprocal: return crosses_zero && x.low != x.high ? Interval::around_zero(INFINITY) : ends;
        default: return ends;  // The rest only rise.
    }
}

}  // namespace

std::uint64_t phase_step(double turns_per_second) {
    const double size = apply(Op::Fract, std::abs(turns_per_second) / kTicksPerSecond);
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
        case Op::Time: return std::min<double>(to_seconds(inputs.clock), kLongestTime);
        case Op::BirthTime: return std::min<double>(to_seconds(inputs.birth_clock), kLongestTime);
        case Op::Random: return unit_random(inputs.particle_key, expr.operand());
        case Op::ShotRandom: return unit_random(inputs.shot_key, expr.operand());
        case Op::PlayRandom: return unit_random(inputs.play_key, expr.operand());
        case Op::Parameter: return inputs.parameters[expr.operand()];
        case Op::BirthParameter: return inputs.birth_parameters[expr.operand()];
        case Op::Phase: return phase(inputs.clock, expr.value());
        case Op::BirthPhase: return phase(inputs.birth_clock, expr.value());
        case Op::Clock: return to_seconds(inputs.clock);
        case Op::Curve: return expr.curve()(evaluate(expr.first(), inputs));
        case Op::Noise: return noise(evaluate(expr.first(), inputs), derive(inputs.particle_key, expr.operand()));
        default: return apply(expr.op(), evaluate(expr.first(), inputs), evaluate(expr.second(), inputs));
    }
}

Interval range(const Expr& expr, const InputRanges& inputs) {
    const Op op = expr.op();
    switch (op) {
        case Op::Constant: return Interval::exactly(expr.value());
        case Op::Age: return {.low = 0, .high = inputs.life.high};
        case Op::Life: return inputs.life;
        case Op::Index: return inputs.index;
        case Op::Parameter:
        case Op::BirthParameter:
            return {.low = inputs.min_parameters[expr.operand()], .high = inputs.max_parameters[expr.operand()]};
        case Op::Time:
        case Op::BirthTime: return {.low = -kLongestPrewarm, .high = kLongestTime};
        case Op::Clock: return {.low = 0, .high = INFINITY};
        default: break;
    }
    if (is_input(op)) return kUnit;

    const Interval a = range(expr.first(), inputs);
    if (std::isnan(a.low) || std::isnan(a.high)) return Interval::around_zero(INFINITY);
    if (op == Op::Curve) return expr.curve().range(a);
    if (!is_binary(op)) return unary_range(op, a);
    const Interval b = range(expr.second(), inputs);
    return op == Op::Multiply ? a * b : Interval{.low = apply(op, a.low, b.low), .high = apply(op, a.high, b.high)};
}

}  // namespace brazier
