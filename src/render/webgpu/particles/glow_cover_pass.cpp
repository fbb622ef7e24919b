#include "render/webgpu/particles/glow_cover_pass.h"

namespace brazier {

GlowCoverPass::GlowCoverPass(gpu::Device& device, const TargetFormat& target) {
    if (!target.color_bindable) return;
    pipeline_ = gpu::Shader(device, "render/webgpu/particles/glow_cover_pass.wgsl")
                    .pipeline({.target = {.color = target.color, .samples = target.samples},
                               .blend = gpu::Blend::Premultiplied});
}

void GlowCoverPass::record(gpu::Encoder& encoder, const View& view, const gpu::Texture& scene_copy) const {
    gpu::RenderPass(encoder, {.label = "cover glow",
                              .color = gpu::to_ref(view.color),
                              .resolve = gpu::to_ref(view.resolve),
                              .viewport = view.viewport})
        .draw_full_screen(pipeline_.bind({{"scene_copy", scene_copy}}));
}

}  // namespace brazier
