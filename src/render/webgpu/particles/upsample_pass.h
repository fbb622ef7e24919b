#pragma once

#include "render/webgpu/particles/listed_sprites.h"

namespace brazier {

/// Holds the small target that quads go to when they cover too much, and lays it over the host's. Only the GPU knows
/// when that is, so both are recorded whenever it could be, and are mostly empty.
class UpsamplePass {
public:
    explicit UpsamplePass(const ParticleContext& context);

    void reserve(const ParticleJob& job);
    /// A pass that clears the coarse target.
    [[nodiscard]] gpu::RenderPassDesc coarse_pass(const ParticleJob& job) const;
    void record(gpu::RenderPass& pass, const ParticleJob& job, const ListedSprites& listed) const;

private:
    const ParticleContext& context_;
    gpu::Pipeline pipeline_;
    gpu::Texture coarse_;
};

}  // namespace brazier
