#include "render/webgpu/scenery/shadow_pass.h"

namespace brazier {

ShadowPass::ShadowPass(const SceneryContext& context, std::uint32_t size)
    : context_(context),
      size_(size),
      output_(context.device.texture({.label = "no shadows", .format = gpu::Format::Depth16Unorm, .target = true})) {
    build(false);
}

void ShadowPass::build(bool extended) {
    gpu::Shader shader = context_.shader("render/webgpu/scenery/shadow_pass.wgsl", extended);
    const auto pipeline = [&shader](std::string_view fragment) {
        return shader.pipeline({.vertex = "shadow_vertex",
                                .fragment = fragment,
                                .target = {.depth = DepthFormat::Depth16Unorm},
                                .depth_test = true,
                                .depth_write = true,
                                .color = false});
    };
    draws_.plain[extended] = pipeline("");
    draws_.special[extended] = pipeline("shadow_fragment");
}

void ShadowPass::reserve() {
    if (output_.desc.width == kCascades * size_) return;
    output_ = context_.device.texture({.label = "the shadow maps",
                                       .format = gpu::Format::Depth16Unorm,
                                       .width = kCascades * size_,
                                       .height = size_,
                                       .target = true});
}

void ShadowPass::record(gpu::Encoder& encoder, const SceneryJob& job, const CulledInstances& culled) const {
    const gpu::Program program = draws_.plain.basic.bind(
        {{"draw", culled.draws}, {"listed", culled.listed}, {"environment", context_.lighting.environment()}},
        context_.material_resources());
    gpu::RenderPass pass(encoder, {.label = "shadows", .depth = output_.view.ref(), .clear_depth = 1});
    for (std::uint32_t cascade = 0; cascade < kCascades; ++cascade) {
        pass.set_viewport({.x = cascade * size_, .width = size_, .height = size_});
        draws_.record(pass, context_, job, culled, program, 1 + cascade);
    }
}

}  // namespace brazier
