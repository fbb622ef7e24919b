#pragma once

#include "runtime/effects/emitter_table.h"
#include "runtime/effects/frame_governor.h"
#include "runtime/lights/light_runtime.h"
#include "runtime/memory/atlas.h"
#include "runtime/scenery/instances.h"

namespace brazier {

/// The instances of a frame.
struct SceneryFrame {
    CellBuffer& records;
    const Batches::Plan& plan;
    Aabb bounds;  ///< Holds every visible instance.
    const Instances& instances;
};

/// All that a renderer draws from: the records, the cells and images that changed, and counts to size its work by.
/// It points into the runtime, and is valid until that next changes.
struct Frame {
    Ticks now = 0;
    Ticks reported_until = 0;  ///< Events from before this are not to be reported.
    vec3 wind{0};              ///< Metres a second.
    Thinning thinning{};

    // A renderer takes the changes of these, and clears them.
    CellBuffer& heap;
    CellBuffer& geometry;
    Atlas& atlas;
    EmitterTable& emitters;

    const LightRuntime& lights;
    std::optional<SceneryFrame> scenery;  ///< Absent if it was not asked for, or there is nothing to draw.
};

}  // namespace brazier
