#pragma once

#include "brazier/view.hpp"
#include "core/linear_algebra.h"

namespace brazier {

struct PickRay {
    Ray ray;          ///< From the near plane.
    float start = 0;  ///< The distance there from the camera.
};

/// `point` is in clip space, from -1 to 1.
PickRay ray_through(const Camera& camera, vec2 point);

}  // namespace brazier
