#include "render/webgpu/scenery/backdrop_pass.h"

namespace brazier {

BackdropPass::BackdropPass(const SceneryContext& context)
    : context_(context),
      pipeline_(gpu::Shader(context.device, "render/webgpu/scenery/backdrop_pass.wgsl")
                    .pipeline({.target = context.target, .depth_test = true})) {}

void BackdropPass::record(gpu::RenderPass& pass, const SceneryJob& job) const {
    const gpu::Program program =
        pipeline_.bind({{"view", context_.views.buffer()}, {"environment", context_.lighting.environment()}});
    pass.draw_full_screen(program.at(job.slot));
}

}  // namespace brazier
