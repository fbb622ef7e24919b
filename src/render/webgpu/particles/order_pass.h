#pragma once

#include "render/webgpu/particles/expand_pass.h"
#include "render/webgpu/particles/listed_sprites.h"

namespace brazier {

/// Puts the listed sprites back in their candidates' order, so that no race can change a picture, and plans their
/// draws.
class OrderPass {
public:
    explicit OrderPass(const ParticleContext& context);

    void reserve(const ParticleJob& job);
    void record(gpu::ComputePass& pass, const ParticleJob& job, const Candidates& candidates,
                const ExpandedSprites& expanded) const;
    /// After the sort, moves the plan and the draw on to the next chunk of the sorted list.
    void plan_refill(gpu::ComputePass& pass, const ParticleJob& job, const Candidates& candidates,
                     const ExpandedSprites& expanded) const;

    [[nodiscard]] ListedSprites output(const ExpandedSprites& expanded) const {
        return {.sprites = expanded.sprites, .order = order_, .draw = draw_};
    }

private:
    [[nodiscard]] gpu::Program bind(const gpu::Pipeline& kernel, const Candidates& candidates,
                                    const ExpandedSprites& expanded) const;

    const ParticleContext& context_;
    gpu::Pipeline list_quads_, plan_refill_;
    gpu::Object order_, draw_;
};

}  // namespace brazier
