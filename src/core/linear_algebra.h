// glm's types, and conversions to and from the public ones.
#pragma once

#include <cmath>
#include <glm/common.hpp>
#include <glm/ext/matrix_float3x3.hpp>
#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>
#include <glm/ext/vector_float4.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "brazier/math.hpp"

namespace brazier {

using glm::mat3;
using glm::quat;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline constexpr double kTurn = 2 * std::numbers::pi;
inline constexpr double kRadiansPerDegree = kTurn / 360;

inline vec2 to_glm(Vec2 v) { return {v.x, v.y}; }
inline vec3 to_glm(Vec3 v) { return {v.x, v.y, v.z}; }
inline vec4 to_glm(Color c) { return {c.r, c.g, c.b, c.a}; }
inline vec4 to_glm(Quat q) { return {q.x, q.y, q.z, q.w}; }
inline Vec3 to_public(vec3 v) { return {.x = v.x, .y = v.y, .z = v.z}; }
inline Quat to_quat(vec4 q) { return {.x = q.x, .y = q.y, .z = q.z, .w = q.w}; }
inline Color to_color(vec4 c) { return {.r = c.x, .g = c.y, .b = c.z, .a = c.w}; }

inline bool finite(vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }
inline bool finite(vec4 v) { return finite(vec3(v)) && std::isfinite(v.w); }

/// Turns `v` by the unit quaternion (x, y, z, w).
inline vec3 rotate(vec4 rotation, vec3 v) {
    const vec3 axis(rotation);
    return v + (2.0F * glm::cross(axis, glm::cross(axis, v) + (rotation.w * v)));
}

/// The turn `first`, and then `second`.
inline vec4 compose(vec4 second, vec4 first) {
    return {(second.w * vec3(first)) + (first.w * vec3(second)) + glm::cross(vec3(second), vec3(first)),
            (second.w * first.w) - glm::dot(vec3(second), vec3(first))};
}

/// `axis` is a unit vector.
inline vec4 turn_about(vec3 axis, float radians) { return {axis * std::sin(radians / 2), std::cos(radians / 2)}; }

inline float largest(vec3 v) { return glm::max(v.x, glm::max(v.y, v.z)); }
/// The part that is neither the smallest nor the largest.
inline float median(vec3 v) { return glm::max(glm::min(v.x, v.y), glm::min(glm::max(v.x, v.y), v.z)); }

}  // namespace brazier
