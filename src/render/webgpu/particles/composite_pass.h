#pragma once

#include "render/webgpu/particles/tile_image.h"

namespace brazier {

/// Lays what splats and tiles made over the target.
class CompositePass {
public:
    explicit CompositePass(const ParticleContext& context);

    void record(gpu::RenderPass& pass, const ParticleJob& job, const TileImage& image) const;

private:
    const ParticleContext& context_;
    gpu::Pipeline color_, tint_;
    gpu::Pipeline cap_, edges_;  ///< Only for a target that clamps, and one with samples.
};

}  // namespace brazier
