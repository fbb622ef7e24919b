#pragma once

#include "render/webgpu/particles/particle_context.h"

namespace brazier {

/// Keeps a small copy of a view's depth in the pool, for the next frame's particles to collide with.
class DepthMapPass {
public:
    explicit DepthMapPass(const ParticleContext& context);

    /// From now on there is a map.
    void enable() { address_ = 1; }
    void record(gpu::ComputePass& pass, const ParticleJob& job) const;

    /// In the renderer's own part of the pool. Zero until it is enabled.
    [[nodiscard]] Address address() const { return address_; }

private:
    const ParticleContext& context_;
    gpu::Pipeline keep_depth_;
    Address address_ = 0;
};

}  // namespace brazier
