#pragma once

#include "render/webgpu/particles/particle_context.h"

namespace brazier {

/// The sprites of one chunk, ready for quads or tiles to draw.
struct ListedSprites {
    const gpu::Object& sprites;
    const gpu::Object& order;  ///< Pairs of a sort key and a sprite's number, in the order of drawing.
    const gpu::Object& draw;   ///< A DrawPlan, and the grid of multiplied cells.

    /// All that listed_sprites.wgsl and the shading of a sprite bind, but for `scene_depth`.
    [[nodiscard]] auto resources(const ParticleContext& context, const ParticleJob& job) const {
        return std::to_array<gpu::Resource>(
            {{"view", context.views.buffer()},
             {"heap", job.heap},
             {"atlas", context.stores.atlas.view(job.space)},
             {"atlas_sampler", context.sampler},
             {"environment", context.lighting.environment()},
             {"visible_lights", context.lighting.clusters().visible_lights()},
             {"clusters", context.lighting.clusters().lists()},
             {"layers", job.layers},
             {"shadow_maps", job.shadows != nullptr ? *job.shadows : context.no_shadows},
             {"sprites", sprites},
             {"order", order},
             {"draw", draw}});
    }
};

}  // namespace brazier
