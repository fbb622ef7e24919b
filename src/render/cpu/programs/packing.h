// Colour spaces, and the packed forms of list_layout.h.
#pragma once

#include <algorithm>

#include "render/cpu/graph/vectors.h"

namespace brazier::cpu {

// For numbers that are not negative.
inline Value to_linear(Value x) {
    return apply(Code::ToLinear, {x}, {.low = 0, .high = x.range().high <= 1 ? 1.001F : 1e29F});
}
inline Value to_display(Value x) { return apply(Code::ToDisplay, {x}, {.low = 0, .high = 1.1e5F}); }

inline Value pack_halves(Value low, Value high) { return apply(Code::PackHalves, {low, high}); }
inline Value pack_light(Value low, Value high) { return apply(Code::PackLight, {low, high}); }

/// As shares of `scale`, which neither exceeds.
inline Value pack_snorm16s(Value low, Value high, Value scale) {
    return low.is(0) && high.is(0) ? 0 : apply(Code::PackSnorms, {low, high, 32767 / scale});
}

inline Value pack_unorm16s(Value low, Value high) {
    return apply(Code::PackSnorms, {saturate(low), saturate(high), 65535});
}

/// The roots of four numbers from 0 to 1, in a byte each.
inline Value pack_roots(const Value3& color, Value opacity) {
    const auto pair = [](Value low, Value high) {
        return apply(Code::PackSnorms, {min(sqrt(low), 1), min(sqrt(high), 1), 255});
    };
    return pair(color.x, color.z) | shift_left(pair(color.y, opacity), 8);
}

/// Into the low sixteen bits, as `pack_normal` in sprite_data.wgsl does.
inline Value pack_normal(const Value3& normal) {
    const Value3 n = normal / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    const auto byte = [&n](Value own, Value other) {
        return to_integer(round(choose(n.z < 0, (1 - abs(other)) * sign(own), own) * 127)) & Value::bits(255);
    };
    return byte(n.x, n.y) | shift_left(byte(n.y, n.x), 8);
}

/// Sets a record's first seven words: a point, and two vectors that are no longer than `scale`.
inline void set_frame(std::span<Value> words, const Value3& point, Value scale, const Value3& a, const Value3& b) {
    std::ranges::copy(std::array{point.x, point.y, point.z, scale, pack_snorm16s(a.x, a.y, scale),
                                 pack_snorm16s(a.z, b.x, scale), pack_snorm16s(b.y, b.z, scale)},
                      words.begin());
}

}  // namespace brazier::cpu
