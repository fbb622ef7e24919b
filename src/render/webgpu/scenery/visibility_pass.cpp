#include "render/webgpu/scenery/visibility_pass.h"

namespace brazier {

VisibilityPass::VisibilityPass(const SceneryContext& context) : context_(context) { build(false); }

void VisibilityPass::build(bool extended) {
    gpu::Shader shader = context_.shader("render/webgpu/scenery/visibility_pass.wgsl", extended);
    const auto pipeline = [&](std::string_view vertex, std::string_view fragment, bool cull_back) {
        gpu::RenderDesc desc{.vertex = vertex,
                             .fragment = fragment,
                             .target = context_.target,
                             .depth_test = true,
                             .depth_write = true,
                             .cull_back = cull_back,
                             .integers = true};
        desc.target.depth = DepthFormat::Depth32Float;
        return shader.pipeline(desc);
    };
    draws_.plain[extended] = pipeline("plain_vertex", "plain_fragment", true);
    draws_.special[extended] = pipeline("special_vertex", "special_fragment", false);
}

void VisibilityPass::reserve(const Viewport& viewport) {
    gpu::TextureDesc desc{.label = "the scenery's surfaces",
                          .format = gpu::Format::Rgba16Uint,
                          .width = viewport.width,
                          .height = viewport.height,
                          .samples = context_.target.samples,
                          .target = true};
    context_.device.reserve(output_.owners, desc);
    desc = output_.owners.desc;
    desc.format = gpu::Format::Depth32Float;
    if (output_.owners.view.ref() == nullptr) {
        output_.depths = {};
    } else if (output_.depths.view.ref() == nullptr || output_.depths.desc.width != desc.width ||
               output_.depths.desc.height != desc.height) {
        output_.depths = context_.device.texture(desc);
    }
}

void VisibilityPass::record(gpu::Encoder& encoder, const SceneryJob& job, const CulledInstances& culled) const {
    const Viewport& viewport = job.view.viewport;
    const gpu::Program program =
        draws_.plain.basic.bind({{"draw", culled.draws}, {"listed", culled.listed}}, context_.material_resources());
    gpu::RenderPass pass(encoder, {.label = "draw surfaces",
                                   .color = output_.owners.view.ref(),
                                   .depth = output_.depths.view.ref(),
                                   .clear_depth = gpu::far_depth(context_.target),
                                   .viewport = Viewport{.width = viewport.width, .height = viewport.height}});
    draws_.record(pass, context_, job, culled, program);
}

}  // namespace brazier
