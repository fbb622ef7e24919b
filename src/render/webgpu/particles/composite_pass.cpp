#include "render/webgpu/particles/composite_pass.h"

namespace brazier {

CompositePass::CompositePass(const ParticleContext& context) : context_(context) {
    gpu::Shader shader = context.shader("render/webgpu/particles/composite_pass.wgsl");
    const auto pipeline = [&](std::string_view vertex, std::string_view fragment, gpu::Blend blend) {
        return shader.pipeline({.vertex = vertex, .fragment = fragment, .target = context.target, .blend = blend});
    };
    color_ = pipeline("color_vertex", "color_fragment", gpu::Blend::Premultiplied);
    tint_ = pipeline("tint_vertex", "tint_fragment", gpu::Blend::Multiply);
    if (context.target.color != ColorFormat::Rgba16Float)
        cap_ = pipeline("cap_vertex", "cap_fragment", gpu::Blend::Least);
    if (context.target.samples > 1) edges_ = pipeline("edge_vertex", "edge_fragment", gpu::Blend::Premultiplied);
}

void CompositePass::record(gpu::RenderPass& pass, const ParticleJob& job, const TileImage& image) const {
    const gpu::Program program =
        color_.bind({{"view", context_.views.buffer()}, {"tiles", image.tiles}, {"image", image.layers}}).at(job.slot);
    const auto draw = [&](const gpu::Pipeline& pipeline, bool is_needed) {
        if (is_needed) pass.draw_full_screen(pipeline.bind_like(program), image.tiles, 0);
    };
    const bool tiled = has(job.uniform, ViewFlag::Tiles);
    draw(cap_, tiled && has(job.uniform, ViewFlag::Clamps));
    draw(tint_, tiled && has(job.uniform, ViewFlag::Multiplied));
    draw(color_, true);
    draw(edges_, tiled && context_.target.samples > 1);
}

}  // namespace brazier
