#pragma once

#include "core/linear_algebra.h"

namespace brazier {

/// Where a play is.
struct Pose {
    vec3 position{0};
    vec3 scale{1};  ///< Along its own axes. None is zero.
    vec4 rotation{0, 0, 0, 1};

    bool operator==(const Pose&) const = default;

    /// The one scale of what stays round, such as a sprite that faces the camera.
    [[nodiscard]] float size() const { return median(glm::abs(scale)); }
    [[nodiscard]] bool stretched() const { return scale != vec3(size()); }
};

/// A share of the way from one to the other. Twin of `pose_at` in pose.wgsl.
Pose pose_between(const Pose& from, const Pose& to, float share);

/// The distance between them, in the play's own metres.
double scaled_distance(const Pose& from, const Pose& to);

}  // namespace brazier
