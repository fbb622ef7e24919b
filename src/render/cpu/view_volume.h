#pragma once

#include "brazier/draw_list.hpp"
#include "runtime/scenery/bvh.h"

namespace brazier::cpu {

/// What a camera sees of scenery and lights, as visibility.wgsl has it. If the view does not cull, that is everything.
class ViewVolume {
public:
    explicit ViewVolume(const ListView& view);

    /// In the world's axes. The others take places so, and nothing shakes far from the origin.
    [[nodiscard]] vec3 from_eye(vec3 position) const { return position - eye_; }
    [[nodiscard]] float depth_of(vec3 place) const { return glm::dot(place, ahead_); }
    /// Across a sphere. It is huge if the eye is close to it.
    [[nodiscard]] float pixels_across(vec3 center, float radius) const;

    [[nodiscard]] bool touches_sphere(vec3 center, float radius) const;
    /// `axes` are half its edges.
    [[nodiscard]] bool touches_box(vec3 center, const mat3& axes) const;
    /// The box is in the world.
    [[nodiscard]] Bvh::Overlap overlap(const Aabb& box) const;

private:
    vec3 eye_{}, ahead_{};
    std::array<vec4, 6> planes_{};  ///< They face inward, and their normals have any length.
    float pixels_per_metre_ = 0;
    bool orthographic_ = false;
};

}  // namespace brazier::cpu
