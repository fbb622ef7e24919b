#include "render/webgpu/scenery/forward_pass.h"

namespace brazier {

ForwardPass::ForwardPass(const SceneryContext& context) : context_(context) {
    gpu::Shader shader(context.device, "render/webgpu/scenery/forward_pass.wgsl");
    opaque_ = OpaqueDraws::for_camera(shader, {.target = context.target});
    transparent_ = gpu::Shader(context.device, "render/webgpu/scenery/transparent_pass.wgsl")
                       .pipeline({.target = context.target, .blend = gpu::Blend::Premultiplied, .depth_test = true});
}

void ForwardPass::record_opaque(gpu::RenderPass& pass, const SceneryJob& job, const ShadingInputs& inputs) const {
    opaque_.record(pass, context_, job, inputs.culled,
                   opaque_.plain.bind({{"listed", inputs.culled.listed}}, inputs.resources(context_)));
}

void ForwardPass::record_transparent(gpu::RenderPass& pass, const SceneryJob& job, const ShadingInputs& inputs,
                                     const gpu::Object& layers) const {
    const gpu::Program program =
        transparent_.bind({{"order", inputs.order}, {"layers", layers}}, inputs.resources(context_));
    pass.draw_indirect(program.at(job.slot, kBlendedDraw), inputs.culled.draws, draw_offset(kBlendedDraw));
}

}  // namespace brazier
