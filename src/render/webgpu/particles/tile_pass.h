#pragma once

#include "render/webgpu/particles/listed_sprites.h"

namespace brazier {

/// Blends the listed sprites in a compute shader, in place of drawing them as quads.
class TilePass {
public:
    explicit TilePass(const ParticleContext& context);

    void reserve(const ParticleJob& job);
    /// Adds the result to `light`, where the splats are.
    void record(gpu::ComputePass& pass, const ParticleJob& job, const ListedSprites& listed,
                const gpu::Object& light) const;

private:
    const ParticleContext& context_;
    gpu::Pipeline blend_tiles_, mark_tiles_;
    gpu::Object masks_;
};

}  // namespace brazier
