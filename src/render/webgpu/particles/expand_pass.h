#pragma once

#include "render/webgpu/particles/emitter_cull_pass.h"
#include "render/webgpu/particles/pool_kernel.h"

namespace brazier {

/// What the candidates came to.
struct ExpandedSprites {
    gpu::Object sprites;  ///< SpriteData, a batch after another as they finished.
    gpu::Object entries;  ///< Where each batch is in the lists, and the key of each sorted sprite.
    gpu::Object light;    ///< The sums of the sprites that were splatted, and so are not listed.
};

/// Evaluates each candidate, and either splats its sprite or appends it to a list.
class ExpandPass {
public:
    explicit ExpandPass(const ParticleContext& context);

    [[nodiscard]] bool is_built() const { return any_particle_.is_built(); }
    /// Whether a view of this workload can splat with no wait for a kernel.
    [[nodiscard]] bool can_splat(const Workload& workload) const {
        return is_built() || (!workload.has(Work::Sorted) && context_.device.is_built(splat_sprites_.object()));
    }

    void reserve(const ParticleJob& job);
    void record(gpu::ComputePass& pass, const ParticleJob& job, const Candidates& candidates) const {
        record(pass, job, candidates, output_.entries);
    }
    /// For a refill, which reads the sorted order in place of the entries.
    void record(gpu::ComputePass& pass, const ParticleJob& job, const Candidates& candidates,
                const gpu::Object& entries) const;

    [[nodiscard]] const ExpandedSprites& output() const { return output_; }

private:
    const ParticleContext& context_;
    // From the leanest to the most general. A new world waits only for the first.
    gpu::Pipeline list_sprites_, splat_sprites_;
    PoolKernel any_particle_;
    ExpandedSprites output_;
};

}  // namespace brazier
