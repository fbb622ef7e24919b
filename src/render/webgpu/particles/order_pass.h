#pragma once

#include "render/webgpu/particles/expand_pass.h"
#include "render/webgpu/particles/listed_sprites.h"

namespace brazier {

/// Puts the listed sprites back in their candidates' order, so that no race can change a picture, and gives the
/// blended ones their sort keys.
class OrderPass {
public:
    explicit OrderPass(const ParticleContext& context);

    void reserve(const ParticleJob& job);
    void record(gpu::ComputePass& pass, const ParticleJob& job, const Candidates& candidates,
                const ExpandedSprites& expanded) const;

    [[nodiscard]] ListedSprites output(const ExpandedSprites& expanded) const {
        return {.sprites = expanded.sprites, .order = order_, .draw = draw_};
    }

private:
    const ParticleContext& context_;
    gpu::Pipeline list_quads_;
    gpu::Object order_, draw_;
};

}  // namespace brazier
