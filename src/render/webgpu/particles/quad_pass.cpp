#include "render/webgpu/particles/quad_pass.h"

#include <algorithm>

namespace brazier {
namespace {

/// For each quad of an instance. Each has so many vertices.
void add_indices(std::vector<std::uint16_t>& indices, std::uint32_t vertices,
                 std::initializer_list<std::uint32_t> own) {
    for (std::uint32_t quad = 0; quad < kQuadsPerInstance; ++quad) {
        for (const std::uint32_t vertex : own)
            indices.push_back(static_cast<std::uint16_t>((vertices * quad) + vertex));
    }
}

}  // namespace

QuadPass::QuadPass(const ParticleContext& context) : context_(context) {
    std::vector<std::uint16_t> indices;
    add_indices(indices, 4, {0, 1, 2, 2, 1, 3});
    add_indices(indices, 8, {0, 2, 4, 4, 2, 6, 0, 4, 1, 1, 4, 5, 2, 3, 6, 3, 7, 6});
    indices_ = context.device.buffer("quad indices", std::span(indices).size_bytes(), gpu::Usage::Index);
    context.device.write(indices_, 0, std::span(indices));

    gpu::Shader shader = context.shader("render/webgpu/particles/quad_pass.wgsl");
    const auto blending = [&context](std::string_view vertex, std::string_view fragment) {
        return gpu::RenderDesc{.vertex = vertex,
                               .fragment = fragment,
                               .target = context.target,
                               .blend = gpu::Blend::Premultiplied,
                               .depth_test = true};
    };
    plain_ = shader.pipeline(blending("plain_vertex", "plain_fragment"));
    blended_ = shader.pipeline(blending("blended_vertex", "blended_fragment"));
    opaque_ = shader.pipeline({.vertex = "opaque_vertex",
                               .fragment = "opaque_fragment",
                               .target = context.target,
                               .depth_test = true,
                               .depth_write = true});
    coarse_ =
        shader.pipeline({.vertex = "coarse_vertex", .fragment = "coarse_fragment", .blend = gpu::Blend::Premultiplied});
    constexpr std::array kFragments = {"red_fragment", "green_fragment", "blue_fragment", "alpha_fragment"};
    for (std::uint32_t channel = 0; channel < channels_.size(); ++channel) {
        gpu::RenderDesc desc = blending("channel_vertex", kFragments[channel]);
        desc.write_mask = static_cast<std::uint8_t>(1U << channel);
        desc.need = gpu::Need::Later;
        channels_[channel] = shader.pipeline(desc);
    }
}

bool QuadPass::is_built() const {
    return std::ranges::all_of(channels_,
                               [this](const gpu::Pipeline& each) { return context_.device.is_built(each.object()); });
}

void QuadPass::draw(gpu::RenderPass& pass, const gpu::Pipeline& pipeline, const ParticleJob& job, const Inputs& inputs,
                    std::size_t arguments) const {
    // A pass cannot read the depth that it writes.
    const gpu::Ref depth = &pipeline == &opaque_ ? context_.no_depth.view.ref() : job.depth;
    const gpu::Program program =
        pipeline.bind({{"scene_depth", depth}, {"scene_copy", inputs.scene_copy}, {"part", context_.numbers.buffer()}},
                      inputs.listed.resources(context_, job));
    pass.set_indices(indices_, gpu::IndexSize::Short);
    pass.draw_indexed_indirect(program.at(job.slot, inputs.part), inputs.listed.draw, arguments);
}

void QuadPass::record_opaque(gpu::RenderPass& pass, const ParticleJob& job, const Inputs& inputs) const {
    draw(pass, opaque_, job, inputs, offsetof(DrawPlan, opaque));
}

void QuadPass::record(gpu::RenderPass& pass, const ParticleJob& job, const Inputs& inputs) const {
    if (has(job.uniform, ViewFlag::Multiplied)) {
        for (const gpu::Pipeline& channel : channels_) draw(pass, channel, job, inputs, offsetof(DrawPlan, by_channel));
    }
    const bool plain = !job.workload.has(Work::FullShading) && !has(job.uniform, ViewFlag::Layers);
    draw(pass, plain ? plain_ : blended_, job, inputs, offsetof(DrawPlan, blended));
}

void QuadPass::record_coarse(gpu::RenderPass& pass, const ParticleJob& job, const Inputs& inputs) const {
    pass.stop_counting();
    draw(pass, coarse_, job, inputs, offsetof(DrawPlan, coarse));
}

}  // namespace brazier
