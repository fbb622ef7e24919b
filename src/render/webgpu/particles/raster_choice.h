// How a view's sprites are rasterised, and how long their lists are.
#pragma once

#include "render/webgpu/particles/particle_context.h"

namespace brazier {

/// Fills in the capacities and gathers of the job's uniform, its chunks and its batches, from its flags and workload.
void size_lists(ParticleJob& job, const ParticleContext& context);

/// Sets the flags Splat and Tiles, and the area up to which sprites are splatted. `uniform` has its size.
void choose_rasterisers(ViewUniform& uniform, const ParticleContext& context, Raster raster, const Workload& workload);

}  // namespace brazier
