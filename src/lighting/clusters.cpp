#include "lighting/clusters.h"

#include <bit>

namespace brazier {

using gpu::Binding;

Clusters::Clusters(gpu::Device& device, const gpu::Heap& heap, std::uint32_t per_cluster)
    : device_(device),
      heap_(heap),
      per_cluster_(per_cluster),
      layout_(
          device.compute_layout({Binding::UniformSlot, Binding::Read, Binding::Write, Binding::Write, Binding::Write})),
      shine_(device.kernel("shine", layout_, {"lighting/bin.wgsl"})),
      bin_(device.kernel("bin", layout_, {"lighting/bin.wgsl"})),
      uniforms_(device.buffer("light views", gpu::kViewSlotsBytes, gpu::Usage::Uniform)),
      tally_(device.buffer("full clusters", 16, gpu::Usage::Storage)) {
    reserve(0, 0);
}

void Clusters::reserve(std::uint32_t lights, std::uint32_t per_cluster) {
    const std::uint64_t words = lights > 0 ? std::uint64_t{kTileColumns} * kTileRows * kSlices * (per_cluster + 1) : 0;
    bool replaced =
        device_.reserve(shining_, "lights in view", kShiningHeaderBytes + (std::uint64_t{lights} * kShiningLightBytes));
    replaced |= device_.reserve(lists_, "clusters", words * 4);
    replaced |= std::exchange(heap_generation_, heap_.generation()) != heap_.generation();
    if (!replaced) return;
    group_ = device_.bind(layout_, {uniforms_.ref(), heap_.buffer().ref(), shining_.ref(), lists_.ref(), tally_.ref()});
    ++generation_;
}

void Clusters::prepare(LightingView view, const Lights& lights, std::uint32_t slot) {
    view.lights = lights.table();
    view.light_count = lights.slots();
    view.per_cluster = std::min(std::bit_ceil(lights.size()), per_cluster_);
    reserve(view.light_count, view.per_cluster);
    device_.write(uniforms_, std::uint64_t{slot} * gpu::kUniformSlotBytes, std::span(&view, 1));
}

void Clusters::record(gpu::ComputePass& pass, std::uint32_t slot) const {
    pass.dispatch({.pipeline = shine_.ref(), .bind_group = group_.ref(), .slot = slot}, 1);
    pass.dispatch({.pipeline = bin_.ref(), .bind_group = group_.ref(), .slot = slot}, kTileColumns * kTileRows);
}

}  // namespace brazier
