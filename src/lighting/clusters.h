#pragma once

#include "gpu/encoder.h"
#include "lighting/lights.h"

namespace brazier {

/// The passes that bin a view's lights. Views run one after another on the GPU, so they share the lists.
class Clusters {
public:
    Clusters(gpu::Device& device, const gpu::Heap& heap, std::uint32_t per_cluster);

    /// Sizes the lists and uploads the view, whose table and counts this fills in. There must be lights.
    void prepare(LightingView view, const Lights& lights, std::uint32_t slot);
    void record(gpu::ComputePass& pass, std::uint32_t slot) const;

    [[nodiscard]] const gpu::Object& shining() const { return shining_; }
    [[nodiscard]] const gpu::Object& lists() const { return lists_; }
    /// Its first word counts the clusters that were full, since it was last cleared.
    [[nodiscard]] const gpu::Object& tally() const { return tally_; }
    /// Changes when a buffer is replaced.
    [[nodiscard]] std::uint32_t generation() const { return generation_; }

private:
    void reserve(std::uint32_t lights, std::uint32_t per_cluster);

    gpu::Device& device_;
    const gpu::Heap& heap_;
    std::uint32_t per_cluster_;
    gpu::Layout layout_;
    gpu::Object shine_, bin_;
    gpu::Object uniforms_, tally_, shining_, lists_, group_;
    std::uint32_t generation_ = 0, heap_generation_ = 0;
};

}  // namespace brazier
