#include "render/cpu/view_volume.h"

#include <algorithm>
#include <bit>
#include <glm/ext/matrix_float4x4.hpp>
#include <glm/matrix.hpp>

namespace brazier::cpu {
namespace {

/// Boxes count as this much larger, so that rounding culls nothing that shows.
constexpr float kBoxSlack = 1.001F;

float height_over(vec4 plane, vec3 point) { return glm::dot(vec3(plane), point) + plane.w; }

}  // namespace

ViewVolume::ViewVolume(const ListView& view) {
    const auto to_view = std::bit_cast<glm::mat4>(view.camera.view);
    const auto projection = std::bit_cast<glm::mat4>(view.camera.projection);
    const mat3 axes = glm::transpose(mat3(to_view));
    eye_ = -(axes * vec3(to_view[3]));
    ahead_ = -axes[2];
    pixels_per_metre_ = std::max(std::abs(projection[0].x) * static_cast<float>(view.viewport.width),
                                 std::abs(projection[1].y) * static_cast<float>(view.viewport.height)) /
                        2;
    orthographic_ = projection[2].w == 0;
    if (!view.options.cull) return;
    const glm::mat4 rows = glm::transpose(projection * glm::mat4(mat3(to_view)));
    planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[2], rows[3] - rows[2]};
}

float ViewVolume::pixels_across(vec3 center, float radius) const {
    return 2 * radius * pixels_per_metre_ / (orthographic_ ? 1 : std::max(glm::length(center) - radius, 1e-12F));
}

bool ViewVolume::touches_sphere(vec3 center, float radius) const {
    return std::ranges::all_of(
        planes_, [&](vec4 plane) { return height_over(plane, center) + (radius * glm::length(vec3(plane))) >= 0; });
}

bool ViewVolume::touches_box(vec3 center, const mat3& axes) const {
    return std::ranges::all_of(planes_, [&](vec4 plane) {
        return height_over(plane, center) + glm::dot(glm::abs(vec3(plane) * axes), vec3(kBoxSlack)) >= 0;
    });
}

Bvh::Overlap ViewVolume::overlap(const Aabb& box) const {
    const vec3 center = (from_eye(box.min) + from_eye(box.max)) / 2.0F;
    const vec3 extent = box.extent() * kBoxSlack;
    bool wholly = true;
    for (const vec4 plane : planes_) {
        const float height = height_over(plane, center);
        const float reach = glm::dot(glm::abs(vec3(plane)), extent);
        if (height + reach < 0) return Bvh::Overlap::Apart;
        wholly &= height >= reach;
    }
    return wholly ? Bvh::Overlap::Wholly : Bvh::Overlap::Partly;
}

}  // namespace brazier::cpu
