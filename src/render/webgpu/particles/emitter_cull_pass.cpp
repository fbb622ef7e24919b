#include "render/webgpu/particles/emitter_cull_pass.h"

#include <algorithm>

namespace brazier {

EmitterCullPass::EmitterCullPass(const ParticleContext& context) : context_(context) {
    gpu::Shader shader = context.shader("render/webgpu/particles/emitter_cull_pass.wgsl");
    cull_ = shader.kernel("cull");
    plan_chunk_ = shader.kernel("plan_chunk");
    output_.workgroups = context.device.buffer("expansion", 16, gpu::Usage::Indirect);
}

void EmitterCullPass::reserve(const ParticleJob& job) {
    const std::uint64_t emitters = job.uniform.emitter_count;
    const std::uint64_t spans = std::max<std::uint64_t>(ceil_div(emitters, kSpanSize) + 1, 1024);
    context_.device.reserve(output_.windows, "the windows of emitters", emitters * kWindowBytes);
    context_.device.reserve(output_.plan, "the plan of a view",
                            kPlanHeaderBytes + (std::uint64_t{kMaxBatchSpans} * 4) + (spans * 16));
}

void EmitterCullPass::record(gpu::ComputePass& pass, const ParticleJob& job, std::uint32_t chunk) const {
    const gpu::Program program = cull_.bind({{"view", context_.views.buffer()},
                                             {"heap", context_.stores.heap.buffer()},
                                             {"windows", output_.windows},
                                             {"plan", output_.plan},
                                             {"workgroups", output_.workgroups}});
    if (chunk == 0) pass.dispatch(program.at(job.slot), ceil_div(job.uniform.emitter_count, kSpanSize));
    pass.dispatch(plan_chunk_.bind_like(program).at(job.slot), 1);
}

}  // namespace brazier
