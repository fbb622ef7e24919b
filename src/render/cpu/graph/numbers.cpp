#include "render/cpu/graph/numbers.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace brazier::cpu {
namespace {

/// Any, if one of these is a NaN.
Range hull(std::initializer_list<float> values) {
    if (std::ranges::any_of(values, [](float value) { return std::isnan(value); })) return {};
    return {.low = std::min(values), .high = std::max(values)};
}

/// Puts the two of an operation that takes them in either order in one order, with any literal second.
void arrange(Value& a, Value& b) {
    if (a.is_literal() != b.is_literal() ? a.is_literal() : a.word() > b.word()) std::swap(a, b);
}

/// If the value is another times a literal, those two.
std::optional<std::array<Value, 2>> as_scaled(Value value) {
    if (value.is_literal()) return std::nullopt;
    const Graph::Node& node = value.graph()->nodes()[value.word()];
    const std::span<const Value> inputs = value.graph()->inputs_of(node);
    if (node.operation.code != Code::Multiply || !inputs[1].is_literal()) return std::nullopt;
    return std::array{inputs[0], inputs[1]};
}

}  // namespace

Value operator+(Value a, Value b) {
    arrange(a, b);
    if (a.is(0) || b.is(0)) return a.is(0) ? b : a;
    return apply(Code::Add, {a, b}, hull({a.range().low + b.range().low, a.range().high + b.range().high}));
}

Value operator-(Value a, Value b) {
    if (a.is_same(b)) return 0;
    if (a.is(0) || b.is_literal()) return a + -b;
    return apply(Code::Subtract, {a, b}, hull({a.range().low - b.range().high, a.range().high - b.range().low}));
}

Value operator*(Value a, Value b) {
    arrange(a, b);
    if (a.is(0) || b.is(0)) return 0;
    if (a.is(1) || b.is(1)) return a.is(1) ? b : a;
    if (const auto scaled = b.is_literal() ? as_scaled(a) : std::nullopt) {
        const Value factor = (*scaled)[1] * b;
        if (std::isnormal(factor.range().low)) return (*scaled)[0] * factor;
    }
    const Range x = a.range();
    const Range y = b.range();
    Range range = hull({x.low * y.low, x.low * y.high, x.high * y.low, x.high * y.high});
    if (a.is_same(b) || (x.low >= 0 && y.low >= 0)) range.low = std::max(range.low, 0.0F);
    return apply(Code::Multiply, {a, b}, range);
}

Value operator/(Value a, Value b) {
    if (a.is(0)) return 0;
    if (b.is_literal() && !a.is_literal() && std::isnormal(1 / b.range().low)) return a * (1 / b.range().low);
    const Range x = a.range();
    const Range y = b.range();
    const bool is_bounded = y.low > 0 || y.high < 0;
    return apply(Code::Divide, {a, b},
                 is_bounded ? hull({x.low / y.low, x.low / y.high, x.high / y.low, x.high / y.high}) : Range{});
}

Value operator<(Value a, Value b) {
    if (a.range().high < b.range().low) return Value::mask(true);
    return a.range().low >= b.range().high ? Value::mask(false) : apply(Code::Less, {a, b});
}

Value operator<=(Value a, Value b) {
    if (a.range().high <= b.range().low) return Value::mask(true);
    return a.range().low > b.range().high ? Value::mask(false) : apply(Code::LessOrEqual, {a, b});
}

Value equal(Value a, Value b) {
    const bool are_apart = a.range().low > b.range().high || a.range().high < b.range().low;
    return are_apart ? Value::mask(false) : apply(Code::Equal, {a, b});
}

Value operator&(Value a, Value b) {
    arrange(a, b);
    if (a.is_same(b) || b.is_same(Value::mask(true))) return a;
    return b.is_same(Value::mask(false)) ? b : apply(Code::And, {a, b});
}

Value operator|(Value a, Value b) {
    arrange(a, b);
    if (a.is_same(b) || b.is_same(Value::mask(false))) return a;
    return b.is_same(Value::mask(true)) ? b : apply(Code::Or, {a, b});
}

Value choose(Value mask, Value where_set, Value elsewhere) {
    if (mask.is_literal() || where_set.is_same(elsewhere)) return mask.word() != 0 ? where_set : elsewhere;
    const Range a = where_set.range();
    const Range b = elsewhere.range();
    return apply(Code::Select, {mask, where_set, elsewhere}, hull({a.low, a.high, b.low, b.high}));
}

Value min(Value a, Value b) {
    arrange(a, b);
    const Range x = a.range();
    const Range y = b.range();
    if (x.high <= y.low || y.high <= x.low || a.is_same(b)) return x.high <= y.low ? a : b;
    return apply(Code::Min, {a, b}, {.low = std::min(x.low, y.low), .high = std::min(x.high, y.high)});
}

Value max(Value a, Value b) {
    arrange(a, b);
    const Range x = a.range();
    const Range y = b.range();
    if (x.low >= y.high || y.low >= x.high || a.is_same(b)) return x.low >= y.high ? a : b;
    return apply(Code::Max, {a, b}, {.low = std::max(x.low, y.low), .high = std::max(x.high, y.high)});
}

Value clamp(Value x, Value low, Value high) {
    const Range own = x.range();
    if (own.low >= low.range().high || own.high <= high.range().low) return min(max(x, low), high);
    return apply(Code::Clamp, {x, low, high},
                 {.low = std::min(low.range().low, high.range().low), .high = high.range().high});
}

Value abs(Value x) {
    const Range own = x.range();
    if (own.low >= 0) return x;
    return apply(Code::And, {x, Value::bits(0x7fffffffU)},
                 {.low = std::max(-own.high, 0.0F), .high = std::max(-own.low, own.high)});
}

Value sqrt(Value x) {
    const Range own = x.range();
    return apply(Code::Sqrt, {x}, hull({std::sqrt(std::max(own.low, 0.0F)), std::sqrt(std::max(own.high, 0.0F))}));
}

Value floor(Value x) { return apply(Code::Floor, {x}, hull({std::floor(x.range().low), std::floor(x.range().high)})); }

Value exp2(Value x) {
    if (x.is(0)) return 1;
    return apply(Code::Exp2, {x}, {.low = 0, .high = std::exp2(std::min(x.range().high, 127.0F))});
}

Value pow(Value base, Value exponent) {
    if (exponent.is(0) || base.is(1)) return 1;
    if (exponent.is(0.5F)) return sqrt(base);
    if (exponent.is(-1) || exponent.is(-2)) return 1 / (exponent.is(-1) ? base : base * base);
    return exp2(log2(base) * exponent);
}

std::array<Value, 2> cos_sin(Value turns) {
    if (turns.is(0)) return {1, 0};
    return apply<2>({.code = Code::CosSin}, {turns}, {.low = -1, .high = 1});
}

}  // namespace brazier::cpu
