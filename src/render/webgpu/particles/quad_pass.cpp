#include "render/webgpu/particles/quad_pass.h"

namespace brazier {
namespace {

std::vector<std::uint16_t> quad_indices() {
    std::vector<std::uint16_t> indices;
    for (std::uint32_t quad = 0; quad < kQuadsPerInstance; ++quad) {
        for (const std::uint32_t corner : {0U, 1U, 2U, 2U, 1U, 3U})
            indices.push_back(static_cast<std::uint16_t>((4 * quad) + corner));
    }
    return indices;
}

}  // namespace

QuadPass::QuadPass(const ParticleContext& context)
    : context_(context),
      indices_(context.device.buffer("quad indices", std::uint64_t{kQuadsPerInstance} * 12, gpu::Usage::Index)) {
    const std::vector indices = quad_indices();
    context.device.write(indices_, 0, std::span(indices));

    gpu::Shader shader = context.shader("render/webgpu/particles/quad_pass.wgsl");
    const auto pipeline = [&](std::string_view vertex, std::string_view fragment, gpu::Blend blend) {
        return shader.pipeline({.vertex = vertex,
                                .fragment = fragment,
                                .target = context.target,
                                .blend = blend,
                                .depth_test = true,
                                .depth_write = blend == gpu::Blend::Replace});
    };
    plain_ = pipeline("plain_vertex", "plain_fragment", gpu::Blend::Premultiplied);
    blended_ = pipeline("blended_vertex", "any_fragment", gpu::Blend::Premultiplied);
    multiplied_ = pipeline("multiplied_vertex", "any_fragment", gpu::Blend::Multiply);
    opaque_ = pipeline("opaque_vertex", "opaque_fragment", gpu::Blend::Replace);
}

void QuadPass::record_opaque(gpu::RenderPass& pass, const ParticleJob& job, const ListedSprites& listed,
                             const gpu::Texture& scene_copy) const {
    // A pass cannot read the depth that it writes.
    const gpu::Program program =
        opaque_.bind({{"scene_depth", context_.no_depth}, {"scene_copy", scene_copy}}, listed.resources(context_, job));
    pass.set_indices(indices_, gpu::IndexSize::Short);
    pass.draw_indexed_indirect(program.at(job.slot), listed.draw);
}

void QuadPass::record(gpu::RenderPass& pass, const ParticleJob& job, const ListedSprites& listed,
                      const gpu::Texture& scene_copy, std::uint32_t chunk) const {
    const gpu::Pipeline& pipeline = job.workload.has(Work::FullShading) ? blended_ : plain_;
    const gpu::Program program =
        pipeline.bind({{"scene_depth", job.depth}, {"scene_copy", scene_copy}}, listed.resources(context_, job));
    pass.set_indices(indices_, gpu::IndexSize::Short);
    if (chunk == 0 && job.workload.has(Work::Multiplied))
        pass.draw_indexed_indirect(multiplied_.bind_like(program).at(job.slot), listed.draw);
    if (!has(job.uniform, ViewFlag::Tiles)) pass.draw_indexed_indirect(program.at(job.slot), listed.draw);
}

}  // namespace brazier
