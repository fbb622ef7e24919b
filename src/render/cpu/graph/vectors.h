// Vectors, matrices and rotations of a graph's values. shaders/math/geometry.wgsl has the same.
#pragma once

#include "core/linear_algebra.h"
#include "render/cpu/graph/numbers.h"

namespace brazier::cpu {

struct Value3 {
    Value x, y, z;

    Value3() = default;
    Value3(Value first, Value second, Value third) : x(first), y(second), z(third) {}
    Value3(vec3 v) : x(v.x), y(v.y), z(v.z) {}  // NOLINT(google-explicit-constructor)
    static Value3 all(Value value) { return {value, value, value}; }

    [[nodiscard]] std::array<Value, 3> parts() const { return {x, y, z}; }
    [[nodiscard]] bool is(float literal) const { return x.is(literal) && y.is(literal) && z.is(literal); }
};

inline constexpr vec3 kRight(1, 0, 0), kUp(0, 1, 0), kBack(0, 0, 1);

/// Applies `function` to each part of one or more vectors.
template <class Function, class... Vectors>
Value3 each_part(const Function& function, const Vectors&... v) {
    return {function(v.x...), function(v.y...), function(v.z...)};
}

inline Value3 operator+(const Value3& a, const Value3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Value3 operator-(const Value3& a, const Value3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Value3 operator*(const Value3& a, const Value3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline Value3 operator/(const Value3& a, const Value3& b) { return {a.x / b.x, a.y / b.y, a.z / b.z}; }
inline Value3 operator*(const Value3& a, Value b) { return a * Value3::all(b); }
inline Value3 operator/(const Value3& a, Value b) { return a * (1 / b); }
inline Value3 operator-(const Value3& a) { return a * -1; }

inline Value3 abs(const Value3& v) { return {abs(v.x), abs(v.y), abs(v.z)}; }
inline Value3 sign(const Value3& v) { return {sign(v.x), sign(v.y), sign(v.z)}; }
inline Value3 choose(Value mask, const Value3& a, const Value3& b) {
    return {choose(mask, a.x, b.x), choose(mask, a.y, b.y), choose(mask, a.z, b.z)};
}
inline Value3 mix(const Value3& a, const Value3& b, Value share) { return share.is(1) ? b : a + ((b - a) * share); }

inline Value dot(const Value3& a, const Value3& b) { return (a.x * b.x) + (a.y * b.y) + (a.z * b.z); }
inline Value length(const Value3& v) { return sqrt(dot(v, v)); }
inline Value3 cross(const Value3& a, const Value3& b) {
    return {(a.y * b.z) - (a.z * b.y), (a.z * b.x) - (a.x * b.z), (a.x * b.y) - (a.y * b.x)};
}

/// Normalises `v`, or gives `fallback` if it is too short to have a direction.
inline Value3 unit_or(const Value3& v, const Value3& fallback) {
    const Value square = dot(v, v);
    const Value inverse = 1 / sqrt(max(square, 1e-30F));
    return fallback.is(0) ? v * (inverse & (square > 1e-30F)) : choose(square > 1e-30F, v * inverse, fallback);
}

/// By its columns.
struct Matrix3 {
    Value3 x = kRight, y = kUp, z = kBack;
};

inline Value3 operator*(const Matrix3& m, const Value3& v) { return (m.x * v.x) + (m.y * v.y) + (m.z * v.z); }
inline Matrix3 operator*(const Matrix3& a, const Matrix3& b) { return {a * b.x, a * b.y, a * b.z}; }
/// The transpose's product.
inline Value3 operator*(const Value3& v, const Matrix3& m) { return {dot(v, m.x), dot(v, m.y), dot(v, m.z)}; }

/// A unit quaternion.
struct Rotation {
    Value3 axis;
    Value w = 1;

    /// `unit` is the axis.
    static Rotation about(const Value3& unit, Value turns) {
        const auto [cosine, sine] = cos_sin(turns * 0.5F);
        return {.axis = unit * sine, .w = cosine};
    }
};

inline Value3 rotate(const Rotation& rotation, const Value3& v) {
    const auto& [axis, w] = rotation;
    if (axis.is(0) || v.is(0)) return v;
    // Spelt out, the terms of a rotation about X, Y or Z fall away.
    if (axis.x.is(0) || axis.y.is(0)) return v + (cross(axis, cross(axis, v) + (v * w)) * 2);
    const auto [x, y, z] = apply<3>({.code = Code::Rotate}, {axis.x, axis.y, axis.z, w, v.x, v.y, v.z});
    return {x, y, z};
}

inline Value3 unrotate(const Rotation& rotation, const Value3& v) {
    return rotate({.axis = rotation.axis, .w = -rotation.w}, v);
}

inline Matrix3 matrix_of(const Rotation& rotation) {
    const Value3& v = rotation.axis;
    const Value3 twice = v * 2;
    const Value3 skew = twice * rotation.w;
    return {{1 - (twice.y * v.y) - (twice.z * v.z), (twice.x * v.y) + skew.z, (twice.x * v.z) - skew.y},
            {(twice.x * v.y) - skew.z, 1 - (twice.x * v.x) - (twice.z * v.z), (twice.y * v.z) + skew.x},
            {(twice.x * v.z) + skew.y, (twice.y * v.z) - skew.x, 1 - (twice.x * v.x) - (twice.y * v.y)}};
}

}  // namespace brazier::cpu
