#pragma once

#include "render/webgpu/particles/particle_context.h"

namespace brazier {

/// The births that may be alive and in view.
struct Candidates {
    gpu::Object windows;     ///< A run of births for each emitter.
    gpu::Object plan;        ///< Numbers them all in one sequence. Later passes keep their counters in it.
    gpu::Object workgroups;  ///< The arguments of a dispatch with a thread for each candidate of the step.
};

/// Culls each emitter against the view, and finds its candidates.
class EmitterCullPass {
public:
    explicit EmitterCullPass(const ParticleContext& context);

    void reserve(const ParticleJob& job);
    void record(gpu::ComputePass& pass, const ParticleJob& job) const;
    /// Moves the plan on to the job's next gather or chunk of additive quads. The first too needs this.
    void plan_step(gpu::ComputePass& pass, const ParticleJob& job) const;

    [[nodiscard]] const Candidates& output() const { return output_; }

private:
    [[nodiscard]] gpu::Program bind(const gpu::Pipeline& kernel, const ParticleJob& job) const;

    const ParticleContext& context_;
    gpu::Pipeline cull_, plan_step_;
    Candidates output_;
};

}  // namespace brazier
