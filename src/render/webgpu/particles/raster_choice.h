// How a view's sprites are shared out between splats, tiles and quads, and how long their lists are.
#pragma once

#include "render/webgpu/particles/particle_context.h"

namespace brazier {

/// How many blended particles the largest list of sprites can hold.
std::uint32_t max_sorted_sprites(const gpu::Limits& limits);

/// Sets the uniform's two capacities, for at most so many candidates.
void size_lists(ViewUniform& uniform, const gpu::Limits& limits, std::uint64_t sorted, std::uint64_t additive);

/// Sets the uniform's Splat and Tiles flags and its `splat_area`. With neither flag, every sprite is a quad.
void choose_rasterisers(ViewUniform& uniform, const ParticleContext& context, Raster raster, const Workload& workload);

}  // namespace brazier
