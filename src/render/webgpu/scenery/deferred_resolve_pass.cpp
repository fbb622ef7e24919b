#include "render/webgpu/scenery/deferred_resolve_pass.h"

namespace brazier {

DeferredResolvePass::DeferredResolvePass(const SceneryContext& context) : context_(context) {
    if (!suits_deferred_shading(context.target)) return;
    pipeline_ = gpu::Shader(context.device, "render/webgpu/scenery/deferred_resolve_pass.wgsl")
                    .pipeline({.target = context.target, .depth_test = true, .depth_write = true});
}

void DeferredResolvePass::record(gpu::RenderPass& pass, const SceneryJob& job, const GBuffer& gbuffer,
                                 const gpu::Object& shaded) const {
    const gpu::Program program =
        pipeline_.bind({{"view", context_.views.buffer()}, {"shaded", shaded}, {"depths", gbuffer.depth}});
    pass.draw_full_screen(program.at(job.slot));
}

}  // namespace brazier
