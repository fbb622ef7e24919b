#include "render/webgpu/scenery/bounds_pass.h"

namespace brazier {

BoundsPass::BoundsPass(const SceneryContext& context) : context_(context) { build(false); }

void BoundsPass::build(bool extended) {
    pipeline_[extended] = context_.shader("render/webgpu/scenery/bounds_pass.wgsl", extended)
                              .pipeline({.target = context_.target, .depth_test = true, .lines = true});
}

void BoundsPass::record(gpu::RenderPass& pass, const SceneryJob& job, const CulledInstances& culled) const {
    const gpu::Program program = pipeline_[job.plan.extended].bind({{"draw", culled.draws}, {"listed", culled.listed}},
                                                                   context_.instance_resources());
    for (std::uint32_t slot = kFirstMeshDraw; slot < kFirstMeshDraw + job.uniform.draws; ++slot)
        pass.draw_indirect(program.at(job.slot, slot), culled.draws, draw_offset(slot) + offsetof(DrawSlot, outlines));
}

}  // namespace brazier
