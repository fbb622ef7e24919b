#include "render/webgpu/particles/simulate_pass.h"

#include <algorithm>

namespace brazier {
namespace {

/// The steps that one frame may take for one particle, and for all as if they were plain. Past them, steps lengthen.
constexpr std::uint64_t kMaxSteps = 1200, kMaxStepsInAll = 1U << 28U, kMinSteps = 8;

}  // namespace

SimulatePass::SimulatePass(const ParticleContext& context, EventReadback& events)
    : context_(context), events_(events), simulate_(context, "render/webgpu/particles/simulate_pass.wgsl", "simulate") {
    static_assert(kMaxGenerations <= kMaxParts, "the context has a number for each");
}

bool SimulatePass::is_behind(const Frame& frame) const {
    return frame.emitters.workload().has(Work::Simulated) &&
           (frame.now != simulated_at_ || context_.stores.heap.revision() != simulated_revision_);
}

ViewUniform SimulatePass::describe(const Frame& frame, Address depth_map, Stepping which) {
    const std::uint64_t steps = kMaxStepsInAll / frame.emitters.workload().step_effort;
    return {
        .flags = flag_if(true, ViewFlag::Simulate) | flag_if(which == Stepping::PlaysThatReport, ViewFlag::Reporters),
        .wind = frame.wind,
        .max_steps = static_cast<std::uint32_t>(std::clamp(steps, kMinSteps, kMaxSteps)),
        .reported_until = frame.reported_until,
        .depth_map = depth_map};
}

void SimulatePass::record(gpu::ComputePass& pass, const ParticleJob& job, const Candidates& candidates) {
    const gpu::Program program = simulate_.bind({{"view", context_.views.buffer()},
                                                 {"generation", context_.numbers.buffer()},
                                                 {"heap", context_.stores.heap.buffer()},
                                                 {"pool", context_.stores.pool.buffer()},
                                                 {"windows", candidates.windows},
                                                 {"plan", candidates.plan},
                                                 {"game_events", events_.buffer()}});
    for (std::uint32_t generation = 0; generation < kMaxGenerations; ++generation) {
        if (job.workload.has(static_cast<Work>(static_cast<std::uint32_t>(Work::Simulated) + generation)))
            pass.dispatch_indirect(program.at(job.slot, generation), candidates.workgroups);
    }
    if (job.workload.has(Work::Reporting)) events_.expect(job.uniform.reported_until);
    if (has(job.uniform, ViewFlag::Reporters)) return;
    simulated_at_ = job.uniform.now;
    simulated_revision_ = context_.stores.heap.revision();
}

}  // namespace brazier
