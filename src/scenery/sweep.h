// Where an instance may be, from now until its tweens end.
#pragma once

#include "scenery/bounds.h"
#include "scenery/motions.h"

namespace brazier {

struct Sweep {
    Bounds box;  ///< Empty if it has shrunk to nothing for good.
    bool may_mirror = false;
};

/// `tracks` may be null.
Sweep sweep(const MeshRecord& mesh, const Channels& own, const Tracks* tracks);

}  // namespace brazier
