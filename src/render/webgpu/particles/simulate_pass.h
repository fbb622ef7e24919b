#pragma once

#include "render/webgpu/particles/emitter_cull_pass.h"
#include "render/webgpu/particles/event_readback.h"
#include "render/webgpu/particles/pool_kernel.h"

namespace brazier {

enum class Stepping : std::uint8_t { PlaysThatShow, PlaysThatReport };

/// Steps simulated particles in the pool up to the frame's time.
class SimulatePass {
public:
    SimulatePass(const ParticleContext& context, EventReadback& events);

    [[nodiscard]] bool is_built() const { return simulate_.is_built(); }
    /// Whether simulated particles are behind the frame's time, or the heap has changed under them.
    [[nodiscard]] bool is_behind(const Frame& frame) const;
    /// The uniform of a job that simulates. `depth_map` is the address of the depth to collide with, or zero.
    [[nodiscard]] static ViewUniform describe(const Frame& frame, Address depth_map, Stepping which);
    void record(gpu::ComputePass& pass, const ParticleJob& job, const Candidates& candidates);

private:
    const ParticleContext& context_;
    EventReadback& events_;
    PoolKernel simulate_;
    Ticks simulated_at_ = kNever;
    std::uint64_t simulated_revision_ = 0;
};

}  // namespace brazier
