#include "render/webgpu/scenery/speck_pass.h"

namespace brazier {

SpeckPass::SpeckPass(const SceneryContext& context)
    : context_(context),
      draw_specks_(context.shader("render/webgpu/scenery/speck_pass.wgsl").kernel("draw_specks")),
      rounds_(gpu::UniformRing::counting(context.device, 2)) {}

void SpeckPass::reserve(const Viewport& viewport) {
    for (gpu::Object* buffer : {&output_.depths, &output_.owners})
        context_.device.reserve(*buffer, "the samples of specks", bytes_for(viewport, context_.target));
}

void SpeckPass::record(gpu::Encoder& encoder, const SceneryJob& job, const CulledInstances& culled) const {
    const std::uint64_t bytes = bytes_for(job.view.viewport, context_.target);
    encoder.clear(output_.depths, bytes);
    if (job.uniform.speck_capacity == 0) return;
    encoder.clear(output_.owners, bytes);
    const gpu::Program program = draw_specks_.bind({{"draws", culled.draws},
                                                    {"finds_owners", rounds_.buffer()},
                                                    {"triangles", culled.triangles},
                                                    {"depths", output_.depths},
                                                    {"owners", output_.owners}},
                                                   context_.instance_resources());
    gpu::ComputePass pass(encoder, "draw specks");
    for (const std::uint32_t round : {0U, 1U})
        pass.dispatch(program.at(job.slot, round), ceil_div(job.uniform.speck_capacity, kSpecksPerGroup));
}

}  // namespace brazier
