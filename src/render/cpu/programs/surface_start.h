// Births on a mesh's triangles. shape.wgsl and skin.wgsl have the same.
#pragma once

#include "render/cpu/programs/subject.h"

namespace brazier::cpu {

/// A point and a normal of the surface at an address, in the pose that it had at `clock`. The machine's context must be
/// the heap.
std::array<Value3, 2> surface_start(Value address, const Value3& draws, const ClockValue& clock);

}  // namespace brazier::cpu
