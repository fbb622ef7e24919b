#include "render/webgpu/scenery/gbuffer_pass.h"

#include <algorithm>

namespace brazier {

GBufferPass::GBufferPass(const SceneryContext& context) : context_(context) {
    if (!suits_deferred_shading(context.target)) return;
    TargetFormat target = context.target;
    target.depth = DepthFormat::Depth32Float;
    gpu::Shader shader(context.device, "render/webgpu/scenery/gbuffer_pass.wgsl");
    draws_ = OpaqueDraws::for_camera(shader, {.target = target, .integers = true});
}

void GBufferPass::reserve(const Viewport& viewport) {
    const gpu::TextureDesc& old = output_.depth.desc;
    if (output_.depth.view.ref() != nullptr && viewport.width <= old.width && viewport.height <= old.height) return;
    const auto texture = [&](gpu::Format format) {
        return context_.device.texture({.label = "the scenery's surfaces",
                                        .format = format,
                                        .width = std::max(viewport.width, old.width),
                                        .height = std::max(viewport.height, old.height),
                                        .target = true});
    };
    output_ = {.surfaces = texture(gpu::Format::Rgba32Uint), .depth = texture(gpu::Format::Depth32Float)};
}

void GBufferPass::record(gpu::Encoder& encoder, const SceneryJob& job, const CulledInstances& culled) {
    const Viewport& viewport = job.view.viewport;
    reserve(viewport);
    const gpu::Program program =
        draws_.plain.bind({{"draw", culled.draws}, {"listed", culled.listed}, {"triangles", culled.triangles}},
                          context_.material_resources());
    gpu::RenderPass pass(encoder, {.label = "draw surfaces",
                                   .color = output_.surfaces.view.ref(),
                                   .depth = output_.depth.view.ref(),
                                   .clear_depth = context_.target.reversed_depth ? 0.0F : 1.0F,
                                   .viewport = Viewport{.width = viewport.width, .height = viewport.height}});
    draws_.record(pass, context_, job, culled, program);
}

}  // namespace brazier
