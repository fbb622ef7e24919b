#pragma once

#include "render/webgpu/particles/emitter_cull_pass.h"
#include "render/webgpu/particles/listed_sprites.h"

namespace brazier {

/// Measures what the sprites of a draw cover, chooses how they are drawn, and lowers their resolution if they
/// would stall the GPU.
class CoveragePass {
public:
    explicit CoveragePass(const ParticleContext& context);

    /// Whether so many sprites could be past the limit, if each covered the whole view.
    [[nodiscard]] static bool could_overload(const ViewUniform& view, std::uint64_t sprites);

    void reserve(const ParticleJob& job);
    void record(gpu::ComputePass& pass, const ParticleJob& job, const Candidates& candidates,
                const ListedSprites& listed) const;

private:
    const ParticleContext& context_;
    gpu::Pipeline measure_, decide_;
    gpu::Object sums_;
};

}  // namespace brazier
