#include "render/webgpu/scenery/opaque_draws.h"

namespace brazier {

void OpaqueDraws::record(gpu::RenderPass& pass, const SceneryContext& context, const SceneryJob& job,
                         const CulledInstances& culled, const gpu::Program& program, std::uint32_t frustum) const {
    pass.set_indices(context.stores.geometry.buffer(), gpu::IndexSize::Long);
    for (std::uint32_t number = 0; number < job.uniform.draws; ++number) {
        const Batches::Draw& mesh = job.plan.draws[number];
        if (mesh.level > 0 && job.view.options.coarseness == 0) continue;
        const std::uint32_t slot = kFirstMeshDraw + (frustum * job.uniform.draws) + number;
        const gpu::Pipeline& pipeline =
            (mesh.special && special.basic.object().ref() != nullptr ? special : plain)[mesh.extended];
        const gpu::Program own = pipeline.bind_like(program).at(job.slot, slot);
        if (is_indexed) {
            pass.draw_indexed_indirect(own, culled.draws, draw_offset(slot));
        } else {
            pass.draw_indirect(own, culled.draws, draw_offset(slot));
        }
    }
}

}  // namespace brazier
