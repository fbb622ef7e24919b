// Matrices that move, turn and scale.
#pragma once

#include <glm/ext/matrix_float4x4.hpp>
#include <glm/trigonometric.hpp>

#include "core/linear_algebra.h"

namespace brazier {

using glm::mat4;

/// Scaled, then turned, then moved.
struct Trs {
    vec3 position{0};
    vec4 rotation{0, 0, 0, 1};
    vec3 scale{1};
};

/// A rotation of no length counts as none.
mat4 compose_matrix(vec3 translation, vec4 rotation, vec3 scale);
/// Any shear is lost. A mirror is put in the scale's x.
Trs decompose_matrix(const mat4& matrix);

/// At unit length, or zero. It needs no inverse, and so survives a scale of zero.
vec3 transform_normal(const mat3& axes, vec3 normal);

/// One of no length counts as none.
inline vec4 unit_rotation(vec4 rotation) {
    const float length = glm::length(rotation);
    return length > 0 ? rotation / length : vec4(0, 0, 0, 1);
}

/// Spherical interpolation between two unit quaternions, by the shorter way.
inline vec4 turn_toward(vec4 start, vec4 end, float share) {
    const float cosine = glm::dot(start, end);
    vec2 weights(1 - share, share);
    if (std::abs(cosine) < 0.9995F) weights = glm::sin(weights * std::acos(std::abs(cosine)));
    return glm::normalize((start * weights.x) + (end * (cosine < 0 ? -weights.y : weights.y)));
}

}  // namespace brazier
