// Where an instance may be, from now until its tweens end.
#pragma once

#include "core/aabb.h"
#include "runtime/scenery/motions.h"

namespace brazier {

struct TweenBounds {
    Aabb box;  ///< Empty if it has shrunk to nothing for good.
    bool may_mirror = false;
};

/// `tracks` may be null.
TweenBounds tween_bounds(vec3 mesh_center, vec3 mesh_extent, const Channels& own, const Tracks* tracks);

}  // namespace brazier
