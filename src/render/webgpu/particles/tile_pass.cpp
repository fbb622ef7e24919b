#include "render/webgpu/particles/tile_pass.h"

namespace brazier {

TilePass::TilePass(const ParticleContext& context) : context_(context) {
    gpu::Shader shader = context.shader("render/webgpu/particles/tile_pass.wgsl");
    blend_tiles_ = shader.kernel("blend_tiles");
    mark_tiles_ = shader.kernel("mark_tiles");
}

void TilePass::reserve(const ParticleJob& job) {
    context_.device.reserve(masks_, "the masks of tiles",
                            has(job.uniform, ViewFlag::Tiles) ? tile_mask_bytes(job.uniform) : 0);
}

void TilePass::record(gpu::ComputePass& pass, const ParticleJob& job, const ListedSprites& listed,
                      const gpu::Object& light) const {
    const ViewUniform& view = job.uniform;
    const gpu::Program program = mark_tiles_.bind({{"scene_depth", job.depth}, {"masks", masks_}, {"light", light}},
                                                  listed.resources(context_, job));
    pass.dispatch(program.at(job.slot), ceil_div(list_capacity(view), kSpanSize));
    pass.dispatch(blend_tiles_.bind_like(program).at(job.slot), tiles_along(view.size.x) * tiles_along(view.size.y));
}

}  // namespace brazier
