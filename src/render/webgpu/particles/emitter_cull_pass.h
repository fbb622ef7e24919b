#pragma once

#include "render/webgpu/particles/particle_context.h"

namespace brazier {

/// The births that may be alive and in view.
struct Candidates {
    gpu::Object windows;     ///< A run of births for each emitter.
    gpu::Object plan;        ///< Numbers them all in one sequence. Later passes keep their counters in it.
    gpu::Object workgroups;  ///< The arguments of a dispatch with a thread for each candidate of the chunk.
};

/// Culls each emitter against the view, and finds its candidates.
class EmitterCullPass {
public:
    explicit EmitterCullPass(const ParticleContext& context);

    void reserve(const ParticleJob& job);
    /// Culls for the first chunk, and for a later one only moves the plan on.
    void record(gpu::ComputePass& pass, const ParticleJob& job, std::uint32_t chunk) const;

    [[nodiscard]] const Candidates& output() const { return output_; }

private:
    const ParticleContext& context_;
    gpu::Pipeline cull_, plan_chunk_;
    Candidates output_;
};

}  // namespace brazier
