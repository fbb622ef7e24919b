#include "render/webgpu/scenery/forward_pass.h"

namespace brazier {

ForwardPass::ForwardPass(const SceneryContext& context) : context_(context) { build(false); }

void ForwardPass::build(bool extended) {
    gpu::Shader shader = context_.shader("render/webgpu/scenery/forward_pass.wgsl", extended);
    const auto pipeline = [&](std::string_view vertex, bool is_plain) {
        return shader.pipeline({.vertex = vertex,
                                .fragment = is_plain ? "plain_fragment" : "special_fragment",
                                .target = context_.target,
                                .depth_test = true,
                                .depth_write = true,
                                .cull_back = is_plain});
    };
    opaque_.plain[extended] = pipeline("mesh_vertex", true);
    opaque_.special[extended] = pipeline("mesh_vertex", false);
    if (!extended) specks_ = pipeline("speck_vertex", true);
    transparent_[extended] =
        context_.shader("render/webgpu/scenery/transparent_pass.wgsl", extended)
            .pipeline({.target = context_.target, .blend = gpu::Blend::Premultiplied, .depth_test = true});
}

void ForwardPass::record_opaque(gpu::RenderPass& pass, const SceneryJob& job, const ShadingInputs& inputs) const {
    const gpu::Program program =
        opaque_.plain.basic.bind({{"listed", inputs.culled.listed}}, inputs.resources(context_));
    opaque_.record(pass, context_, job, inputs.culled, program);
    if (job.uniform.speck_capacity > 0)
        pass.draw_indirect(specks_.bind_like(program).at(job.slot, kSpeckDraw), inputs.culled.draws,
                           draw_offset(kSpeckDraw));
}

void ForwardPass::record_transparent(gpu::RenderPass& pass, const SceneryJob& job, const ShadingInputs& inputs,
                                     const gpu::Object& layers) const {
    const gpu::Program program =
        transparent_[job.plan.extended].bind({{"order", inputs.order}, {"layers", layers}}, inputs.resources(context_));
    pass.draw_indirect(program.at(job.slot, kBlendedDraw), inputs.culled.draws, draw_offset(kBlendedDraw));
}

}  // namespace brazier
