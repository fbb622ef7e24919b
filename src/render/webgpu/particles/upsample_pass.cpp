#include "render/webgpu/particles/upsample_pass.h"

namespace brazier {
namespace {

Viewport coarse_viewport(const ViewUniform& view) {
    if (view.coarse_scale == 0) return {};
    return {.width = ceil_div(static_cast<std::uint32_t>(view.size.x), view.coarse_scale),
            .height = ceil_div(static_cast<std::uint32_t>(view.size.y), view.coarse_scale)};
}

}  // namespace

UpsamplePass::UpsamplePass(const ParticleContext& context)
    : context_(context),
      pipeline_(context.shader("render/webgpu/particles/upsample_pass.wgsl")
                    .pipeline({.target = context.target, .blend = gpu::Blend::Premultiplied})) {}

void UpsamplePass::reserve(const ViewUniform& view) {
    const Viewport wanted = coarse_viewport(view);
    context_.device.reserve(coarse_, {.label = "coarse sprites",
                                      .format = gpu::Format::Rgba16Float,
                                      .width = wanted.width,
                                      .height = wanted.height,
                                      .target = true});
}

gpu::RenderPassDesc UpsamplePass::coarse_pass(const ViewUniform& view, bool clears) const {
    return {.label = "draw particles",
            .color = coarse_.view.ref(),
            .clear_color = clears,
            .viewport = coarse_viewport(view)};
}

gpu::Program UpsamplePass::program(const ParticleJob& job) const {
    return pipeline_.bind({{"view", context_.views.buffer()}, {"coarse", coarse_}, {"scene_depth", job.depth}})
        .at(job.slot);
}

}  // namespace brazier
