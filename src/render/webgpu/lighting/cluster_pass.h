#pragma once

#include "gpu/encoder.h"
#include "gpu/shader.h"
#include "gpu/uniform_ring.h"
#include "render/webgpu/stores/mirror_buffer.h"
#include "runtime/frame.h"

namespace brazier {

/// The lights of particles. The buffers are null if there are none. With records alone, all `max_count` are taken in
/// turn.
struct ListedLights {
    const gpu::Object* records = nullptr;  ///< Each is `record_cells` long, and begins with a LightRecord.
    const gpu::Object* order = nullptr;    ///< Pairs of words, of which the second is a record's number.
    const gpu::Object* count = nullptr;    ///< Its word `count_word` says how many there are.
    std::uint32_t record_cells = 0, count_word = 0;
    std::uint32_t max_count = 0;
};

/// Finds the lights in a view, and lists those that reach each of its clusters. Views run one after another on
/// the GPU, so they share the lists.
class ClusterPass {
public:
    ClusterPass(gpu::Device& device, const MirrorBuffer& heap, std::uint32_t per_cluster);

    /// There must be lights, the frame's or listed ones. Returns how many there are at most.
    std::uint32_t record(gpu::Encoder& encoder, const Camera& camera, const Frame& frame, const ListedLights& listed);

    [[nodiscard]] const gpu::Object& visible_lights() const { return visible_lights_; }
    [[nodiscard]] const gpu::Object& lists() const { return lists_; }
    /// Its first word counts the clusters that were full, since it was last cleared.
    [[nodiscard]] const gpu::Object& tally() const { return tally_; }

private:
    void reserve(std::uint32_t lights, std::uint32_t per_cluster);

    gpu::Device& device_;
    const MirrorBuffer& heap_;
    std::uint32_t per_cluster_;
    gpu::Pipeline cull_lights_, bin_lights_;
    gpu::UniformRing views_;
    gpu::Object tally_, visible_lights_, lists_;
};

}  // namespace brazier
