#include "render/webgpu/particles/order_pass.h"

namespace brazier {

OrderPass::OrderPass(const ParticleContext& context)
    : context_(context), draw_(context.device.buffer("quad draw", kDrawBytes, gpu::Usage::Indirect)) {
    gpu::Shader shader = context.shader("render/webgpu/particles/order_pass.wgsl");
    list_quads_ = shader.kernel("list_quads");
    plan_refill_ = shader.kernel("plan_refill");
}

void OrderPass::reserve(const ParticleJob& job) {
    context_.device.reserve(order_, "the order of sprites",
                            (std::uint64_t{job.uniform.entry_capacity} + job.uniform.additive_capacity) * 8);
}

gpu::Program OrderPass::bind(const gpu::Pipeline& kernel, const Candidates& candidates,
                             const ExpandedSprites& expanded) const {
    return kernel.bind({{"view", context_.views.buffer()},
                        {"heap", context_.stores.heap.buffer()},
                        {"windows", candidates.windows},
                        {"plan", candidates.plan},
                        {"workgroups", candidates.workgroups},
                        {"entries", expanded.entries},
                        {"order", order_},
                        {"draw", draw_}});
}

void OrderPass::record(gpu::ComputePass& pass, const ParticleJob& job, const Candidates& candidates,
                       const ExpandedSprites& expanded) const {
    pass.dispatch(bind(list_quads_, candidates, expanded).at(job.slot), ceil_div(job.batches, kSpanSize));
}

void OrderPass::plan_refill(gpu::ComputePass& pass, const ParticleJob& job, const Candidates& candidates,
                            const ExpandedSprites& expanded) const {
    pass.dispatch(bind(plan_refill_, candidates, expanded).at(job.slot), 1);
}

}  // namespace brazier
