#pragma once

#include "gpu/encoder.h"
#include "render/webgpu/stores/mirror_buffer.h"
#include "runtime/frame.h"

namespace brazier {

/// Lights that only the GPU knows. Each record begins with a LightRecord; `order` has pairs, whose second is a record.
struct ListedLights {
    const gpu::Object *records = nullptr, *order = nullptr, *count = nullptr;
    std::uint32_t generation = 0;  ///< Changes when a buffer is replaced. Zero if there are none.
    std::uint32_t record_cells = 0, count_word = 0;
    std::uint32_t most = 0;
};

/// The passes that bin a view's lights. Views run one after another on the GPU, so they share the lists.
class Clusters {
public:
    Clusters(gpu::Device& device, const MirrorBuffer& heap, std::uint32_t per_cluster);

    /// There must be lights, of one kind or the other. Returns how many there are at most.
    std::uint32_t record(gpu::Encoder& encoder, const Camera& camera, const Frame& frame, const ListedLights& listed);

    [[nodiscard]] const gpu::Object& shining() const { return shining_; }
    [[nodiscard]] const gpu::Object& lists() const { return lists_; }
    /// Its first word counts the clusters that were full, since it was last cleared.
    [[nodiscard]] const gpu::Object& tally() const { return tally_; }
    /// Changes when `shining` or `lists` is replaced.
    [[nodiscard]] std::uint32_t generation() const { return generation_; }

private:
    void reserve(std::uint32_t lights, std::uint32_t per_cluster, const ListedLights& listed);

    gpu::Device& device_;
    const MirrorBuffer& heap_;
    std::uint32_t per_cluster_;
    gpu::Layout layout_;
    gpu::Object shine_, bin_;
    gpu::Object uniforms_, tally_, shining_, lists_, group_;
    std::array<std::uint32_t, 3> bound_generations_{};
    std::uint32_t generation_ = 0, next_slot_ = 0;
};

}  // namespace brazier
