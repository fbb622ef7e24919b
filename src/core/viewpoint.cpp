#include <bit>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "brazier/view.hpp"
#include "core/ranges.h"
#include "core/text.h"

namespace brazier {

Camera Viewpoint::camera(float aspect, bool reversed_depth) const {
    const vec3 eye = checked_position(position);
    const vec3 sight = checked_position(target) - eye;
    if (glm::length(sight) < 1e-12F)
        fail(ErrorCode::BadArgument, "the camera's position and target are the same point");
    checked_number(aspect, "the aspect ratio", 1e-6, 1e6);
    checked_number(fov, "the field of view", 1e-3, 179);
    checked_number(ortho_height, "the orthographic height", 0, 1e12);
    checked_number(near_plane, "the near plane", ortho_height > 0 ? -1e12 : 1e-9, 1e12);
    checked_number(far_plane, "the far plane", std::nextafter(near_plane, INFINITY), 1e18);

    // Seen from straight above or below, -Z is at the top of the picture.
    const vec3 ahead = glm::normalize(sight);
    const vec3 up = std::hypot(ahead.x, ahead.z) < 1e-5F ? vec3(0, 0, -1) : vec3(0, 1, 0);
    const float at_zero = reversed_depth ? far_plane : near_plane;
    const float at_one = reversed_depth ? near_plane : far_plane;
    const float top = ortho_height / 2;
    const glm::mat4 projection =
        top > 0 ? glm::orthoRH_ZO(-top * aspect, top * aspect, -top, top, at_zero, at_one)
                : glm::perspectiveRH_ZO(fov * static_cast<float>(kRadiansPerDegree), aspect, at_zero, at_one);
    return {.view = std::bit_cast<Mat4>(glm::lookAtRH(eye, eye + sight, up)),
            .projection = std::bit_cast<Mat4>(projection)};
}

}  // namespace brazier
