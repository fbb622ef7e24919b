#include "render/webgpu/scenery/deferred_lighting_pass.h"

namespace brazier {
namespace {

std::uint64_t shaded_bytes(const Viewport& viewport) { return std::uint64_t{8} * viewport.width * viewport.height; }

}  // namespace

DeferredLightingPass::DeferredLightingPass(const SceneryContext& context) : context_(context) {
    if (!suits_deferred_shading(context.target)) return;
    shade_ = gpu::Shader(context.device, "render/webgpu/scenery/deferred_lighting_pass.wgsl").kernel("shade_surfaces");
}

bool DeferredLightingPass::can_shade(const Viewport& viewport) const {
    return suits_deferred_shading(context_.target) && shaded_bytes(viewport) <= context_.device.limits().storage_bytes;
}

void DeferredLightingPass::record(gpu::Encoder& encoder, const SceneryJob& job, const GBuffer& gbuffer,
                                  const ShadowMaps& shadows) {
    const Viewport& viewport = job.view.viewport;
    context_.device.reserve(shaded_, "shaded scenery", shaded_bytes(viewport));
    const gpu::Program program = shade_.bind({{"view", context_.views.buffer()},
                                              {"surfaces", gbuffer.surfaces},
                                              {"depths", gbuffer.depth},
                                              {"environment", context_.lighting.environment()},
                                              {"visible_lights", context_.lighting.clusters().visible_lights()},
                                              {"clusters", context_.lighting.clusters().lists()},
                                              {"shadow_maps", shadows.depth},
                                              {"shaded", shaded_}});
    gpu::ComputePass(encoder, "light surfaces")
        .dispatch(program.at(job.slot), ceil_div(viewport.width, kShadedSide) * ceil_div(viewport.height, kShadedSide));
}

}  // namespace brazier
