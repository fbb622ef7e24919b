#pragma once

#include "render/webgpu/particles/particle_context.h"

namespace brazier {

/// Keeps a small copy of a view's depth in the pool, for the next frame's particles to collide with.
class DepthMapPass {
public:
    explicit DepthMapPass(const ParticleContext& context);

    /// Takes the map's room in the pool, if it has none yet.
    void reserve(Allocator& pool);
    void record(gpu::ComputePass& pass, const ParticleJob& job) const;

    /// Zero until it has room.
    [[nodiscard]] Address address() const { return map_.address(); }

private:
    const ParticleContext& context_;
    gpu::Pipeline keep_depth_;
    Block map_;
};

}  // namespace brazier
