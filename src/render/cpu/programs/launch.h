// Where a particle starts, and how fast. shape.wgsl and `launch_velocity` in motion.wgsl have the same.
#pragma once

#include "render/cpu/programs/formulas.h"

namespace brazier::cpu {

/// In its emitter's space.
struct Launch {
    Value3 position, velocity;
};

Launch launch_of(const Subject& subject, const Inputs& inputs, const SlotValues& slots);

/// From an emitter's space to its play's, but for any track.
Matrix3 emitter_axes(const StreamRecord& record);

}  // namespace brazier::cpu
