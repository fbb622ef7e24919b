#include "render/webgpu/particles/emitter_cull_pass.h"

namespace brazier {

EmitterCullPass::EmitterCullPass(const ParticleContext& context) : context_(context) {
    gpu::Shader shader = context.shader("render/webgpu/particles/emitter_cull_pass.wgsl");
    cull_ = shader.kernel("cull");
    plan_step_ = shader.kernel("plan_step");
    output_.workgroups = context.device.buffer("expansion", 16, gpu::Usage::Indirect);
}

void EmitterCullPass::reserve(const ParticleJob& job) {
    const std::uint64_t emitters = job.uniform.emitter_count;
    context_.device.reserve(output_.windows, "the windows of emitters",
                            (emitters + ceil_div(emitters, kSpanSize)) * kWindowBytes);
    context_.device.reserve(output_.plan, "the plan of a view", plan_bytes(job.uniform.level_capacity));
}

gpu::Program EmitterCullPass::bind(const gpu::Pipeline& kernel, const ParticleJob& job) const {
    return kernel
        .bind({{"view", context_.views.buffer()},
               {"heap", context_.stores.heap.buffer()},
               {"windows", output_.windows},
               {"plan", output_.plan},
               {"workgroups", output_.workgroups}})
        .at(job.slot);
}

void EmitterCullPass::record(gpu::ComputePass& pass, const ParticleJob& job) const {
    pass.dispatch(bind(cull_, job), ceil_div(job.uniform.emitter_count, kSpanSize));
}

void EmitterCullPass::plan_step(gpu::ComputePass& pass, const ParticleJob& job) const {
    pass.dispatch(bind(plan_step_, job), 1);
}

}  // namespace brazier
