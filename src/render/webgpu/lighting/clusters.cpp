#include "render/webgpu/lighting/clusters.h"

#include <bit>
#include <glm/ext/matrix_float4x4.hpp>

namespace brazier {

using gpu::Binding;

Clusters::Clusters(gpu::Device& device, const MirrorBuffer& heap, std::uint32_t per_cluster)
    : device_(device),
      heap_(heap),
      per_cluster_(per_cluster),
      layout_(device.compute_layout({Binding::UniformSlot, Binding::Read, Binding::Write, Binding::Write,
                                     Binding::Write, Binding::Read, Binding::Read, Binding::Read})),
      shine_(device.kernel("shine", layout_, {"render/webgpu/lighting/bin.wgsl"})),
      bin_(device.kernel("bin", layout_, {"render/webgpu/lighting/bin.wgsl"})),
      uniforms_(device.buffer("light views", gpu::kViewSlotsBytes, gpu::Usage::Uniform)),
      tally_(device.buffer("full clusters", 64, gpu::Usage::Storage)) {
    reserve(0, 0, {});
}

void Clusters::reserve(std::uint32_t lights, std::uint32_t per_cluster, const ListedLights& listed) {
    const std::uint64_t words = lights > 0 ? std::uint64_t{kTileColumns} * kTileRows * kSlices * (per_cluster + 1) : 0;
    if (device_.reserve(shining_, "lights in view", kShiningHeaderBytes + (std::uint64_t{lights} * kShiningLightBytes)))
        ++generation_;
    if (device_.reserve(lists_, "the clusters of lights", words * 4)) ++generation_;
    // With none listed, any list will do, so the last one stays bound.
    const std::array generations = {heap_.generation(), generation_,
                                    listed.generation != 0 ? listed.generation : bound_generations_[2]};
    if (bound_generations_ == generations) return;
    bound_generations_ = {heap_.generation(), generation_, listed.generation};
    const auto or_heap = [this](const gpu::Object* buffer) {
        return (buffer != nullptr ? *buffer : heap_.buffer()).ref();
    };
    group_ = device_.bind(layout_, {uniforms_.ref(), heap_.buffer().ref(), shining_.ref(), lists_.ref(), tally_.ref(),
                                    or_heap(listed.records), or_heap(listed.order), or_heap(listed.count)});
}

std::uint32_t Clusters::record(gpu::Encoder& encoder, const Camera& camera, const Frame& frame,
                               const ListedLights& listed) {
    const auto matrix = std::bit_cast<glm::mat4>(camera.view);
    const LightingView view{.view = std::bit_cast<Mat4>(glm::mat4(mat3(matrix))),
                            .projection = camera.projection,
                            .eye = -(vec3(matrix[3]) * mat3(matrix)),
                            .lights = frame.lights.table(),
                            .now = frame.now,
                            .light_count = frame.lights.slots(),
                            .per_cluster = std::min(std::bit_ceil(frame.lights.size() + listed.most), per_cluster_),
                            .max_listed = std::min(listed.most, kMaxLights - frame.lights.slots()),
                            .record_cells = listed.record_cells,
                            .count_word = listed.count_word};
    reserve(view.light_count + view.max_listed, view.per_cluster, listed);
    const std::uint32_t slot = next_slot_++ % gpu::kViewSlots;
    device_.write(uniforms_, std::uint64_t{slot} * gpu::kUniformSlotBytes, std::span(&view, 1));

    gpu::ComputePass pass(encoder, "bin lights");
    pass.dispatch({.pipeline = shine_.ref(), .bind_group = group_.ref(), .slot = slot}, 1);
    pass.dispatch({.pipeline = bin_.ref(), .bind_group = group_.ref(), .slot = slot}, kTileColumns * kTileRows);
    return frame.lights.size() + view.max_listed;
}

}  // namespace brazier
