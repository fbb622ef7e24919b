#include "render/webgpu/particles/composite_pass.h"

namespace brazier {

CompositePass::CompositePass(const ParticleContext& context)
    : context_(context),
      pipeline_(context.shader("render/webgpu/particles/composite_pass.wgsl")
                    .pipeline({.target = context.target, .blend = gpu::Blend::Premultiplied})) {}

void CompositePass::record(gpu::RenderPass& pass, const ParticleJob& job, const gpu::Object& light) const {
    pass.draw_full_screen(pipeline_.bind({{"view", context_.views.buffer()}, {"light", light}}).at(job.slot));
}

}  // namespace brazier
