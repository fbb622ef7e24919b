#include "render/webgpu/scenery/opaque_draws.h"

namespace brazier {

OpaqueDraws OpaqueDraws::for_camera(gpu::Shader& shader, gpu::RenderDesc desc) {
    desc.depth_test = desc.depth_write = true;
    const auto pipeline = [&](std::string_view vertex, bool is_plain) {
        desc.vertex = vertex;
        desc.fragment = is_plain ? "plain_fragment" : "special_fragment";
        desc.cull_back = is_plain;
        return shader.pipeline(desc);
    };
    return {.plain = pipeline("mesh_vertex", true),
            .special = pipeline("mesh_vertex", false),
            .specks = pipeline("speck_vertex", true)};
}

void OpaqueDraws::record(gpu::RenderPass& pass, const SceneryContext& context, const SceneryJob& job,
                         const CulledInstances& culled, const gpu::Program& program, std::uint32_t frustum) const {
    pass.set_indices(context.stores.geometry.buffer(), gpu::IndexSize::Long);
    for (std::uint32_t number = 0; number < job.uniform.draws; ++number) {
        const Batches::Draw& mesh = job.plan.draws[number];
        if (mesh.level > 0 && job.view.options.coarseness == 0) continue;
        const std::uint32_t slot = kFirstMeshDraw + (frustum * job.uniform.draws) + number;
        const gpu::Pipeline& pipeline = mesh.special ? special : plain;
        pass.draw_indexed_indirect(pipeline.bind_like(program).at(job.slot, slot), culled.draws, draw_offset(slot));
    }
    if (frustum == 0 && job.uniform.speck_capacity > 0)
        pass.draw_indirect(specks.bind_like(program).at(job.slot, kSpeckDraw), culled.draws, draw_offset(kSpeckDraw));
}

}  // namespace brazier
