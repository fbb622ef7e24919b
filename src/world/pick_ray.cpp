#include "world/pick_ray.h"

#include <bit>
#include <glm/ext/matrix_float4x4.hpp>
#include <glm/matrix.hpp>

namespace brazier {

PickRay ray_through(const Camera& camera, vec2 point) {
    const auto projection = std::bit_cast<glm::mat4>(camera.projection);
    const auto view = std::bit_cast<glm::mat4>(camera.view);
    const bool reversed_depth = projection[2].z * projection[3].w > projection[3].z * projection[2].w;
    const vec4 unprojected = glm::inverse(projection) * vec4(point, reversed_depth ? 1 : 0, 1);
    const vec3 near = vec3(unprojected) / unprojected.w;
    const vec3 direction = projection[2].w == 0 ? vec3(0, 0, -1) : glm::normalize(near);
    const mat3 axes = glm::transpose(mat3(view));
    return {.ray = {.origin = to_public(axes * (near - vec3(view[3]))), .direction = to_public(axes * direction)},
            .start = glm::dot(near, direction)};
}

}  // namespace brazier
