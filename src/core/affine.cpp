#include "core/affine.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

namespace brazier {

mat4 compose_matrix(vec3 translation, vec4 rotation, vec3 scale) {
    mat4 matrix = glm::mat4_cast(glm::normalize(quat(rotation.w, vec3(rotation))));
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale[axis];
    matrix[3] = vec4(translation, 1);
    return matrix;
}

Trs decompose_matrix(const mat4& matrix) {
    Trs parts{.position = matrix[3]};
    mat3 axes(matrix);
    const bool is_mirrored = glm::determinant(axes) < 0;
    for (int axis = 0; axis < 3; ++axis) {
        parts.scale[axis] = glm::length(axes[axis]) * (is_mirrored && axis == 0 ? -1.0F : 1.0F);
        if (parts.scale[axis] != 0) axes[axis] /= parts.scale[axis];
    }
    // What is flat still has a direction for its third axis.
    for (int axis = 0; axis < 3; ++axis) {
        if (parts.scale[axis] == 0) axes[axis] = glm::cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3]);
    }
    const quat turn = glm::normalize(glm::quat_cast(axes));
    parts.rotation = {turn.x, turn.y, turn.z, turn.w};
    return parts;
}

vec3 transform_normal(const mat3& axes, vec3 normal) {
    const mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1]));
    const vec3 turned = cofactors * (glm::determinant(axes) < 0 ? -normal : normal);
    return turned / std::max(glm::length(turned), 1e-30F);
}

}  // namespace brazier
