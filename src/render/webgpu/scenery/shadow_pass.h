#pragma once

#include "render/webgpu/scenery/opaque_draws.h"

namespace brazier {

/// Draws the sun's cascaded shadow maps.
class ShadowPass {
public:
    /// `size` is the texels across one cascade.
    ShadowPass(const SceneryContext& context, std::uint32_t size);

    /// Makes the pipelines of one variant. It begins with the basic one.
    void build(bool extended);
    /// Makes the maps, if there are none yet. Until then, the output is one texel that no shader reads.
    void reserve();
    void record(gpu::Encoder& encoder, const SceneryJob& job, const CulledInstances& culled) const;

    [[nodiscard]] std::uint32_t size() const { return size_; }
    /// The cascades, side by side.
    [[nodiscard]] const gpu::Texture& output() const { return output_; }

private:
    const SceneryContext& context_;
    std::uint32_t size_;
    OpaqueDraws draws_;
    gpu::Texture output_;
};

}  // namespace brazier
