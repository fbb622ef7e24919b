#include "render/webgpu/scenery/deferred_resolve_pass.h"

namespace brazier {

DeferredResolvePass::DeferredResolvePass(const SceneryContext& context) : context_(context) {
    gpu::Shader shader = context.shader("render/webgpu/scenery/deferred_resolve_pass.wgsl");
    testing_ = shader.pipeline({.target = context.target, .depth_test = true, .depth_write = true});
    clearing_ = shader.pipeline({.fragment = "clearing_fragment", .target = context.target, .depth_write = true});
}

void DeferredResolvePass::record(gpu::RenderPass& pass, const SceneryJob& job, const gpu::Object& depths,
                                 const gpu::Texture& shaded) const {
    const gpu::Pipeline& pipeline = job.view.clear ? clearing_ : testing_;
    pass.draw_full_screen(
        pipeline.bind({{"view", context_.views.buffer()}, {"depths", depths}, {"shaded", shaded}}).at(job.slot));
}

}  // namespace brazier
