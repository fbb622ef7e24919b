#include "render/webgpu/scenery/forward_pass.h"

namespace brazier {

ForwardPass::ForwardPass(const SceneryContext& context) : context_(context) {
    gpu::Shader shader(context.device, "render/webgpu/scenery/forward_pass.wgsl");
    opaque_ = OpaqueDraws::for_camera(shader, {.target = context.target});
    transparent_ = shader.pipeline({.vertex = "blended_vertex",
                                    .fragment = "special_fragment",
                                    .target = context.target,
                                    .blend = gpu::Blend::Premultiplied,
                                    .depth_test = true});
}

gpu::Program ForwardPass::bind(const gpu::Pipeline& pipeline, const Inputs& inputs) const {
    const Lighting& lighting = context_.lighting;
    return pipeline.bind({{"draw", inputs.culled.draws},
                          {"listed", inputs.culled.listed},
                          {"triangles", inputs.culled.triangles},
                          {"order", inputs.order},
                          {"environment", lighting.environment()},
                          {"visible_lights", lighting.clusters().visible_lights()},
                          {"clusters", lighting.clusters().lists()},
                          {"shadow_maps", inputs.shadows.depth},
                          {"shadow_sampler", inputs.shadows.sampler}},
                         context_.material_resources());
}

void ForwardPass::record_opaque(gpu::RenderPass& pass, const SceneryJob& job, const Inputs& inputs) const {
    opaque_.record(pass, context_, job, inputs.culled, bind(opaque_.plain, inputs));
}

void ForwardPass::record_transparent(gpu::RenderPass& pass, const SceneryJob& job, const Inputs& inputs) const {
    pass.draw_indirect(bind(transparent_, inputs).at(job.slot, kBlendedDraw), inputs.culled.draws,
                       draw_offset(kBlendedDraw));
}

}  // namespace brazier
