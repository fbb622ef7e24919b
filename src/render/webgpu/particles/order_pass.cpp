#include "render/webgpu/particles/order_pass.h"

namespace brazier {

OrderPass::OrderPass(const ParticleContext& context)
    : context_(context),
      list_quads_(context.shader("render/webgpu/particles/order_pass.wgsl").kernel("list_quads")),
      draw_(context.device.buffer("quad draw", 32, gpu::Usage::Indirect)) {}

void OrderPass::reserve(const ParticleJob& job) {
    context_.device.reserve(order_, "the order of sprites", list_capacity(job.uniform) * 8);
}

void OrderPass::record(gpu::ComputePass& pass, const ParticleJob& job, const Candidates& candidates,
                       const ExpandedSprites& expanded) const {
    const gpu::Program program = list_quads_.bind({{"view", context_.views.buffer()},
                                                   {"heap", context_.stores.heap.buffer()},
                                                   {"plan", candidates.plan},
                                                   {"sprites", expanded.sprites},
                                                   {"batches", expanded.batches},
                                                   {"order", order_},
                                                   {"draw", draw_}});
    pass.dispatch(program.at(job.slot), ceil_div(job.batches, kSpanSize));
}

}  // namespace brazier
