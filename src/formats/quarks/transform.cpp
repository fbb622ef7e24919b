#include "formats/quarks/transform.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "effect/track.h"
#include "formats/quarks/javascript/coercion.h"
#include "formats/quarks/numbers.h"

namespace brazier::quarks {
namespace {

/// A part that is this near its neutral value is only rounding.
constexpr float kRounding = 1e-5F;

vec3 axis_numbered(int number) { return mat3(1)[number]; }

}  // namespace

ObjectTransform::ObjectTransform(const Node& object) {
    if (const Node numbers = object["matrix"]) {
        int at = 0;
        for (const Node& number : numbers.list(16, 16)) {
            given_[at / 4][at % 4] = static_cast<float>(number.number());
            ++at;
        }
        frozen_ = !is_truthy(object["matrixAutoUpdate"], true);
        position = given_[3];
        scale = scale_of(given_);
        set_rotation(split(given_).rotation);
        return;
    }
    position = read_vector(object["position"], vec3(0));
    scale = read_vector(object["scale"], vec3(1));
    if (const auto euler = object["rotation"].list_or_none(); euler.size() == 4 && euler[3]) {
        constexpr auto kOrders = std::to_array<std::string_view>({"XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"});
        const std::string_view order = kOrders[euler[3].choice(kOrders)];
        order_ = {order[0] - 'X', order[1] - 'X', order[2] - 'X'};
    }
    set_angles(read_vector(object["rotation"], vec3(0)));
    if (const Node given = object["quaternion"])
        set_rotation(vec4(read_vector(given, {}), given.list(4, 4)[3].number()));
}

glm::mat4 ObjectTransform::matrix() const {
    if (frozen_) return given_;
    glm::mat4 matrix(axes_of(rotation_, scale, vec3(0)));
    matrix[3] = vec4(position, 1);
    return matrix;
}

void ObjectTransform::set_rotation(vec4 rotation) {
    const float length = glm::length(rotation);
    rotation_ = length > 1e-12F ? rotation / length : kUnmoved.rotation;
    const mat3 m = axes_of(rotation_, vec3(1), vec3(0));
    const auto [i, j, k] = order_;
    const float sign = j == (i + 1) % 3 ? 1 : -1;
    const bool locked = std::abs(m[k][i]) > 0.999999F;
    angles_[j] = std::asin(std::clamp(sign * m[k][i], -1.0F, 1.0F));
    angles_[i] = locked ? std::atan2(sign * m[j][k], m[j][j]) : std::atan2(-sign * m[k][j], m[k][k]);
    angles_[k] = locked ? 0 : std::atan2(-sign * m[j][i], m[i][i]);
}

void ObjectTransform::set_angles(vec3 angles) {
    angles_ = angles;
    rotation_ = kUnmoved.rotation;
    for (const int axis : order_) rotation_ = compose(rotation_, turn_about(axis_numbered(axis), angles[axis]));
}

vec3 scale_of(const mat3& axes) {
    const float side = glm::dot(axes[0], glm::cross(axes[1], axes[2])) < 0 ? -1 : 1;
    const vec3 scale(side * glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    return glm::distance(scale, vec3(1)) < kRounding ? vec3(1) : scale;
}

TrackKey split(const glm::mat4& matrix, vec4 flat_rotation) {
    const mat3 axes(matrix);
    const vec3 lengths = scale_of(axes);
    TrackKey parts{.position = matrix[3], .rotation = flat_rotation, .scale = lengths};
    const vec3 x = axes[0] / lengths.x;
    const vec3 z = glm::normalize(glm::cross(x, axes[1] / lengths.y));
    const mat3 turn(x, glm::cross(z, x), z);
    const mat3 own = glm::transpose(turn) * axes;
    const vec3 shear(own[1].x / own[1].y, own[2].x / own[2].z, own[2].y / own[2].z);
    if (!finite(shear)) return parts;

    const quat rotation = glm::normalize(glm::quat_cast(turn));
    parts.rotation = {rotation.x, rotation.y, rotation.z, rotation.w};
    if (glm::length(shear) < kRounding) return parts;
    parts.shear = shear;
    parts.scale = {own[0].x, own[1].y, own[2].z};
    return parts;
}

void write_parts(const TrackKey& parts, const TrackKey& before, Json& fields) {
    if (parts.position != before.position) fields["position"] = list_of(parts.position);
    if (parts.rotation != before.rotation) fields["rotation"] = list_of(parts.rotation);
    if (parts.scale != before.scale) fields["scale"] = list_of(parts.scale);
    if (parts.shear != before.shear) fields["shear"] = list_of(parts.shear);
}

}  // namespace brazier::quarks
