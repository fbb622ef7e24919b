#include "render/webgpu/particles/upsample_pass.h"

#include <algorithm>

namespace brazier {
namespace {

Viewport coarse_viewport(const ViewUniform& view) {
    return {.width = ceil_div(static_cast<std::uint32_t>(view.size.x), kCoarseScale),
            .height = ceil_div(static_cast<std::uint32_t>(view.size.y), kCoarseScale)};
}

}  // namespace

UpsamplePass::UpsamplePass(const ParticleContext& context)
    : context_(context),
      pipeline_(context.shader("render/webgpu/particles/upsample_pass.wgsl")
                    .pipeline({.target = context.target, .blend = gpu::Blend::Premultiplied})) {}

void UpsamplePass::reserve(const ParticleJob& job) {
    if (!has(job.uniform, ViewFlag::Coarse)) return;
    const Viewport wanted = coarse_viewport(job.uniform);
    if (coarse_.view.ref() != nullptr && wanted.width <= coarse_.desc.width && wanted.height <= coarse_.desc.height)
        return;
    coarse_ = context_.device.texture({.label = "coarse sprites",
                                       .format = gpu::Format::Rgba16Float,
                                       .width = std::max(wanted.width, coarse_.desc.width),
                                       .height = std::max(wanted.height, coarse_.desc.height),
                                       .target = true});
}

gpu::RenderPassDesc UpsamplePass::coarse_pass(const ParticleJob& job) const {
    return {.label = "draw particles",
            .color = coarse_.view.ref(),
            .clear_color = true,
            .viewport = coarse_viewport(job.uniform)};
}

void UpsamplePass::record(gpu::RenderPass& pass, const ParticleJob& job, const ListedSprites& listed) const {
    const gpu::Program program =
        pipeline_.bind({{"view", context_.views.buffer()}, {"coarse", coarse_}, {"coarse_sampler", context_.sampler}});
    pass.draw_full_screen(program.at(job.slot), listed.draw, offsetof(DrawPlan, upsample));
}

}  // namespace brazier
