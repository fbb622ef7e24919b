#include "render/webgpu/scenery/occluder_pass.h"

namespace brazier {
namespace {

/// With fewer, drawing them all is likely to take less than the extra passes do.
constexpr std::uint64_t kOcclusionTriangles = 1'000'000;
/// So many views of a frame each remember their own occluders. More share those memories, and cull less.
constexpr std::uint32_t kHintedViews = 4;

std::array<std::uint32_t, kPyramidLevels> texels_of_levels(const SceneryView& view) {
    std::array<std::uint32_t, kPyramidLevels> texels{};
    glm::uvec2 size(view.size);
    for (std::uint32_t& count : texels) {
        size = {ceil_div(size.x, kPyramidStep), ceil_div(size.y, kPyramidStep)};
        count = size.x * size.y;
    }
    return texels;
}

}  // namespace

bool OccluderPass::is_wanted(const DrawOptions& options, const Batches::Plan& plan) {
    const bool pays = options.occlusion == Occlusion::Auto && plan.dense_triangles >= kOcclusionTriangles;
    return options.cull && plan.spans > 0 && (pays || options.occlusion == Occlusion::On);
}

SceneryView OccluderPass::with_occlusion(SceneryView view, std::uint32_t number) {
    const std::uint32_t hints = view.spans * kMembersPerSpan;
    view.flags |= flag_if(true, SceneryFlag::Occlusion);
    // Past the verdicts of any view, which would otherwise overwrite them.
    view.first_hint = (1 + kCascades + (number % kHintedViews)) * hints;
    view.working_words = view.first_pyramid_texel = (1 + kCascades + kHintedViews) * hints;
    for (const std::uint32_t texels : texels_of_levels(view)) view.working_words += texels;
    return view;
}

SceneryView OccluderPass::for_occluders(SceneryView view) {
    view.flags ^= flag_if(true, SceneryFlag::Occlusion) | flag_if(true, SceneryFlag::Occluders);
    view.frustums = 1;
    view.speck_pixels = 0;
    return view;
}

OccluderPass::OccluderPass(const SceneryContext& context)
    : context_(context),
      reduce_(context.shader("render/webgpu/scenery/pyramid_pass.wgsl").kernel("reduce")),
      levels_(gpu::UniformRing::counting(context.device, kPyramidLevels)) {
    build(false);
}

void OccluderPass::build(bool extended) {
    gpu::RenderDesc desc{.fragment = "",
                         .target = context_.target,
                         .depth_test = true,
                         .depth_write = true,
                         .cull_back = true,
                         .color = false};
    desc.target.depth = DepthFormat::Depth32Float;
    draws_.plain[extended] = context_.shader("render/webgpu/scenery/occluder_pass.wgsl", extended).pipeline(desc);
}

void OccluderPass::reserve(const Viewport& viewport) {
    context_.device.reserve(depths_, {.label = "the depth of occluders",
                                      .format = gpu::Format::Depth32Float,
                                      .width = viewport.width,
                                      .height = viewport.height,
                                      .samples = context_.target.samples,
                                      .target = true});
}

void OccluderPass::record(gpu::Encoder& encoder, const SceneryJob& job, const CulledInstances& occluders) const {
    const Viewport& viewport = job.view.viewport;
    const gpu::Program draw = draws_.plain.basic.bind({{"draw", occluders.draws}, {"listed", occluders.listed}},
                                                      context_.material_resources());
    const gpu::Program reduce = reduce_.bind({{"view", context_.views.buffer()},
                                              {"level_number", levels_.buffer()},
                                              {"occluder_depths", depths_},
                                              {"working", occluders.working}});
    {
        gpu::RenderPass pass(encoder, {.label = "draw occluders",
                                       .depth = depths_.view.ref(),
                                       .clear_depth = gpu::far_depth(context_.target),
                                       .viewport = Viewport{.width = viewport.width, .height = viewport.height}});
        draws_.record(pass, context_, job, occluders, draw);
    }
    gpu::ComputePass pass(encoder, "make depth pyramid");
    for (std::uint32_t level = 0; const std::uint32_t texels : texels_of_levels(job.uniform))
        pass.dispatch(reduce.at(job.slot, level++), ceil_div(texels, kPyramidGroup));
}

}  // namespace brazier
