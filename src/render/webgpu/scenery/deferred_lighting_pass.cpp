#include "render/webgpu/scenery/deferred_lighting_pass.h"

namespace brazier {

DeferredLightingPass::DeferredLightingPass(const SceneryContext& context) : context_(context) { build(false); }

void DeferredLightingPass::build(bool extended) {
    shade_[extended] =
        context_.shader("render/webgpu/scenery/deferred_lighting_pass.wgsl", extended).kernel("shade_surfaces");
}

void DeferredLightingPass::reserve(const Viewport& viewport) {
    context_.device.reserve(shaded_, {.label = "shaded scenery",
                                      .format = gpu::Format::Rgba16Float,
                                      .width = viewport.width,
                                      .height = viewport.height,
                                      .layers = context_.target.samples,
                                      .layered = true,
                                      .storage = true});
}

void DeferredLightingPass::record(gpu::Encoder& encoder, const SceneryJob& job, const ShadingInputs& inputs,
                                  const Visibility& drawn, const SpeckSamples& specks) const {
    const Viewport& viewport = job.view.viewport;
    const gpu::Program program =
        shade_[job.plan.extended].bind({{"drawn_owners", drawn.owners},
                                        {"drawn_depths", drawn.depths},
                                        {"owners", specks.owners},
                                        {"depths", specks.depths},
                                        {"triangles", inputs.culled.triangles},
                                        {"environment", context_.lighting.environment()},
                                        {"visible_lights", context_.lighting.clusters().visible_lights()},
                                        {"clusters", context_.lighting.clusters().lists()},
                                        {"shadow_maps", inputs.shadows},
                                        {"shaded", shaded_}},
                                       context_.material_resources());
    gpu::ComputePass(encoder, "light surfaces")
        .dispatch(program.at(job.slot), ceil_div(viewport.width, kShadedSide) * ceil_div(viewport.height, kShadedSide));
}

}  // namespace brazier
