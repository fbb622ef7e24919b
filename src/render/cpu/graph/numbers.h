// Arithmetic on a graph's values, with WGSL's names. A comparison gives a mask.
#pragma once

#include <numbers>

#include "render/cpu/graph/graph.h"

namespace brazier::cpu {

Value operator+(Value a, Value b);
Value operator-(Value a, Value b);
Value operator*(Value a, Value b);
Value operator/(Value a, Value b);
inline Value operator-(Value a) { return a * -1; }

Value operator<(Value a, Value b);
Value operator<=(Value a, Value b);
inline Value operator>(Value a, Value b) { return b < a; }
inline Value operator>=(Value a, Value b) { return b <= a; }
Value equal(Value a, Value b);

// On masks, or on any bits.
Value operator&(Value a, Value b);
Value operator|(Value a, Value b);
inline Value operator~(Value a) { return apply(Code::Xor, {a, Value::mask(true)}); }
/// `where_set` where the mask is set.
Value choose(Value mask, Value where_set, Value elsewhere);

Value min(Value a, Value b);
Value max(Value a, Value b);
Value clamp(Value x, Value low, Value high);
inline Value saturate(Value x) { return clamp(x, 0, 1); }
Value abs(Value x);
/// 1 or -1, by the sign bit.
inline Value sign(Value x) { return apply(Code::Or, {x & Value::bits(0x80000000U), 1}, {.low = -1, .high = 1}); }
Value sqrt(Value x);
Value floor(Value x);
inline Value round(Value x) { return apply(Code::Round, {x}); }
inline Value fract(Value x) { return x - floor(x); }
inline Value mix(Value a, Value b, Value share) { return share.is(1) ? b : a + ((b - a) * share); }

Value exp2(Value x);
inline Value exp(Value x) { return exp2(x * std::numbers::log2e_v<float>); }
inline Value log2(Value x) { return apply(Code::Log2, {x}, {.low = -150, .high = 128}); }
/// The base must be above zero.
Value pow(Value base, Value exponent);
/// Of an angle in turns.
std::array<Value, 2> cos_sin(Value turns);

// On integers.
inline Value to_float(Value x) { return apply(Code::ToFloat, {x}, {.low = -0x1p31F, .high = 0x1p31F}); }
inline Value to_integer(Value x) { return apply(Code::ToInteger, {x}); }
inline Value integer_subtract(Value a, Value b) { return apply(Code::IntegerSubtract, {a, b}); }
inline Value shift_left(Value x, std::uint32_t bits) { return apply(Code::ShiftLeft, {x}, {}, bits); }
inline Value shift_right(Value x, std::uint32_t bits) { return apply(Code::ShiftRight, {x}, {}, bits); }
inline Value derive(Value key, Value counter) { return apply(Code::Derive, {key, counter}); }
inline Value unit_random(Value key, std::uint32_t counter) {
    return apply(Code::Random, {key}, {.low = 0, .high = 1}, counter);
}

}  // namespace brazier::cpu
