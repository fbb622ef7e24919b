#pragma once

#include "render/webgpu/particles/particle_context.h"

namespace brazier {

/// Blends the light of splats and tiles over the target.
class CompositePass {
public:
    explicit CompositePass(const ParticleContext& context);

    void record(gpu::RenderPass& pass, const ParticleJob& job, const gpu::Object& light) const;

private:
    const ParticleContext& context_;
    gpu::Pipeline pipeline_;
};

}  // namespace brazier
