#include "render/webgpu/particles/tile_pass.h"

namespace brazier {

TilePass::TilePass(const ParticleContext& context) : context_(context) {
    constexpr std::string_view kPath = "render/webgpu/particles/tile_pass.wgsl";
    gpu::Shader shader = context.shader(kPath, {"PLAIN_LOOKS"});
    blend_plain_ = shader.kernel("blend_tiles");
    blend_any_ = context.shader(kPath).kernel("blend_tiles", gpu::Need::Later);
    mark_tiles_ = shader.kernel("mark_tiles");
    gather_splats_ = context.shader("render/webgpu/particles/gather_pass.wgsl").kernel("gather_splats");
}

void TilePass::record(gpu::Encoder& encoder, const ParticleJob& job, const Inputs& inputs,
                      const TileImage& image) const {
    const ViewUniform& view = job.uniform;
    const std::uint32_t tiles = tiles_along(view.size.x) * tiles_along(view.size.y);
    const std::uint32_t takes_splats = inputs.takes_splats ? 1 : 0;
    // The notes of tiles must begin empty, and a view of another size leaves other things where they lie.
    encoder.clear(image.tiles, has(view, ViewFlag::Tiles) ? bytes_before_masks(view) : sizeof(Cell));
    if (!has(view, ViewFlag::Tiles)) {
        const gpu::Program program = gather_splats_.bind({{"view", context_.views.buffer()},
                                                          {"takes_splats", context_.numbers.buffer()},
                                                          {"light", inputs.light},
                                                          {"tiles", image.tiles},
                                                          {"image", image.layers}});
        gpu::ComputePass(encoder, "gather splats").dispatch(program.at(job.slot, takes_splats), tiles);
        return;
    }
    const auto bind = [&](const gpu::Pipeline& kernel) {
        return kernel
            .bind({{"scene_depth", job.depth},
                   {"scene_copy", inputs.scene_copy},
                   {"takes_splats", context_.numbers.buffer()},
                   {"light", inputs.light},
                   {"tiles", image.tiles},
                   {"image", image.layers}},
                  inputs.listed.resources(context_, job))
            .at(job.slot, takes_splats);
    };
    const gpu::Program program = bind(mark_tiles_);
    gpu::ComputePass pass(encoder, "mark tiles");
    pass.dispatch(program, ceil_div(list_capacity(view), kSpanSize));
    pass.mark("blend tiles");
    if (job.workload.has(Work::SpecialLooks)) pass.dispatch(bind(blend_any_), tiles);
    pass.dispatch(blend_plain_.bind_like(program), tiles);
}

}  // namespace brazier
