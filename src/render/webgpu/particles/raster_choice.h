// How a view's sprites are rasterised, and how long their lists are.
#pragma once

#include "render/webgpu/particles/particle_context.h"

namespace brazier {

/// Fills in the capacities and gathers of the job's uniform, its chunks and its batches, from its flags and workload.
void size_lists(ParticleJob& job, const ParticleContext& context);

/// The kernels that a view may use, since they are built or may be waited for.
struct ReadyKernels {
    bool splats = false, tiles = false;
};

/// Sets the flags Splat, Tiles, Quads, Halved and SortsAll, the gains of tiles, and the area up to which sprites are
/// splatted. `uniform` has its size.
void choose_rasterisers(ViewUniform& uniform, const ParticleContext& context, const DrawOptions& options,
                        const Workload& workload, ReadyKernels ready);

}  // namespace brazier
