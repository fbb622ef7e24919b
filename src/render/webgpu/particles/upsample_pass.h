#pragma once

#include "render/webgpu/particles/particle_context.h"

namespace brazier {

/// Holds the small target that quads go to at half resolution, or when they cover too much, and lays it over the
/// host's. Only the GPU knows when they cover too much, so both are recorded whenever they could, and are mostly empty.
class UpsamplePass {
public:
    explicit UpsamplePass(const ParticleContext& context);

    /// A view with a `coarse_scale` of zero needs none.
    void reserve(const ViewUniform& view);
    /// A pass into the coarse target.
    [[nodiscard]] gpu::RenderPassDesc coarse_pass(const ViewUniform& view, bool clears) const;
    /// For a full-screen draw.
    [[nodiscard]] gpu::Program program(const ParticleJob& job) const;

private:
    const ParticleContext& context_;
    gpu::Pipeline pipeline_;
    gpu::Texture coarse_;
};

}  // namespace brazier
