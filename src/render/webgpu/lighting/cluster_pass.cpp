#include "render/webgpu/lighting/cluster_pass.h"

#include <bit>
#include <glm/ext/matrix_float4x4.hpp>

#include "render/webgpu/lighting/cluster_layout.h"

namespace brazier {

ClusterPass::ClusterPass(gpu::Device& device, const MirrorBuffer& heap, std::uint32_t per_cluster)
    : device_(device),
      heap_(heap),
      per_cluster_(per_cluster),
      views_(device, "light views", gpu::kViewSlots),
      tally_(device.buffer("full clusters", 64, gpu::Usage::Storage)) {
    gpu::Shader shader(device, "render/webgpu/lighting/cluster_pass.wgsl");
    cull_lights_ = shader.kernel("cull_lights");
    bin_lights_ = shader.kernel("bin_lights");
    reserve(0, 0);  // Other passes bind the lists even when there are no lights.
}

void ClusterPass::reserve(std::uint32_t lights, std::uint32_t per_cluster) {
    const std::uint64_t words = lights > 0 ? std::uint64_t{kTileColumns} * kTileRows * kSlices * (per_cluster + 1) : 0;
    device_.reserve(visible_lights_, "lights in view",
                    kClusterGridBytes + (std::uint64_t{lights} * kVisibleLightBytes));
    device_.reserve(lists_, "the clusters of lights", words * 4);
}

std::uint32_t ClusterPass::record(gpu::Encoder& encoder, const Camera& camera, const Frame& frame,
                                  const ListedLights& listed) {
    const auto matrix = std::bit_cast<glm::mat4>(camera.view);
    const ClusterView view{.view = std::bit_cast<Mat4>(glm::mat4(mat3(matrix))),
                           .projection = camera.projection,
                           .eye = -(vec3(matrix[3]) * mat3(matrix)),
                           .lights = frame.lights.table(),
                           .now = frame.now,
                           .light_count = frame.lights.slots(),
                           .per_cluster = std::min(std::bit_ceil(frame.lights.size() + listed.max_count), per_cluster_),
                           .max_listed = std::min(listed.max_count, kMaxLights - frame.lights.slots()),
                           .record_cells = listed.record_cells,
                           .count_word = listed.count_word,
                           .is_ordered = listed.order != nullptr ? 1U : 0U};
    reserve(view.light_count + view.max_listed, view.per_cluster);

    // With no listed lights, any buffer will do in their place.
    const auto or_heap = [this](const gpu::Object* buffer) {
        return (buffer != nullptr ? *buffer : heap_.buffer()).ref();
    };
    const gpu::Program program = cull_lights_
                                     .bind({{"view", views_.buffer()},
                                            {"heap", heap_.buffer()},
                                            {"visible_lights", visible_lights_},
                                            {"clusters", lists_},
                                            {"full_clusters", tally_},
                                            {"listed_records", or_heap(listed.records)},
                                            {"listed_order", or_heap(listed.order)},
                                            {"listed_count", or_heap(listed.count)}})
                                     .at(views_.push(view));
    gpu::ComputePass pass(encoder, "bin lights");
    pass.dispatch(program, 1);
    pass.dispatch(bin_lights_.bind_like(program), kTileColumns * kTileRows);
    return frame.lights.size() + view.max_listed;
}

}  // namespace brazier
