#include "render/webgpu/scenery/layer_pass.h"

#include <algorithm>

namespace brazier {
namespace {

/// Small views get at least this many, which costs little.
constexpr std::uint64_t kFewestLayers = 1U << 19U;
constexpr std::uint64_t kLayerBytes = std::uint64_t{kLayerWords} * 4;

std::uint64_t pixels_of(const SceneryView& view) {
    return static_cast<std::uint64_t>(view.size.x) * static_cast<std::uint64_t>(view.size.y);
}

/// The header, and a word for each pixel.
std::uint64_t bytes_before_layers(const SceneryView& view) { return 4 * (4 + pixels_of(view)); }

}  // namespace

LayerPass::LayerPass(const SceneryContext& context) : context_(context) { build(false); }

void LayerPass::build(bool extended) {
    list_[extended] = context_.shader("render/webgpu/scenery/layer_pass.wgsl", extended)
                          .pipeline({.target = context_.target, .color = false});
    if (!extended) sort_ = context_.shader("render/webgpu/scenery/layer_sort.wgsl").kernel("sort_layers");
}

std::uint32_t LayerPass::capacity_for(const SceneryView& view) const {
    if (view.blended_triangles == 0) return 0;
    const std::uint64_t bytes = context_.device.limits().storage_bytes;
    const std::uint64_t room = (bytes - std::min(bytes, bytes_before_layers(view))) / kLayerBytes;
    return static_cast<std::uint32_t>(std::min(std::max(pixels_of(view) * 3 / 2, kFewestLayers), room));
}

void LayerPass::reserve(const SceneryView& view) {
    const std::uint64_t bytes =
        view.layer_capacity > 0 ? bytes_before_layers(view) + (view.layer_capacity * kLayerBytes) : 0;
    context_.device.reserve(layers_, "the layers of transparent scenery", bytes);
}

void LayerPass::record(gpu::Encoder& encoder, const SceneryJob& job, const ShadingInputs& inputs) const {
    const gpu::Object& draws = inputs.culled.draws;
    const gpu::Program list =
        list_[job.plan.extended].bind({{"order", inputs.order}, {"layers", layers_}}, inputs.resources(context_));
    const gpu::Program sort = sort_.bind({{"view", context_.views.buffer()}, {"draw", draws}, {"layers", layers_}});
    encoder.clear(layers_, bytes_before_layers(job.uniform));
    // A pass must have some target, though this one neither tests depth nor writes it.
    gpu::RenderPass(encoder,
                    {.label = "list layers", .depth = gpu::to_ref(job.view.depth), .viewport = job.view.viewport})
        .draw_indirect(list.at(job.slot, kBlendedDraw), draws, draw_offset(kBlendedDraw));
    gpu::ComputePass(encoder, "sort layers")
        .dispatch(sort.at(job.slot, kBlendedDraw), ceil_div(pixels_of(job.uniform), kPixelsPerLayerGroup));
}

}  // namespace brazier
