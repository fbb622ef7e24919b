#pragma once

#include "gpu/encoder.h"
#include "render/webgpu/lighting/lighting.h"

namespace brazier {

/// Lights opaque scenery in a compute shader. Its surfaces are drawn into targets of our own, since those of one pass
/// must be of one size and the host's is not known; and one full-screen pass takes colour and depth to the host's.
class DeferredShading {
public:
    /// What it shares with the forward pass.
    struct Shared {
        gpu::Ref views = nullptr, shadow_maps = nullptr, shadow_sampler = nullptr;
    };

    DeferredShading(gpu::Device& device, const Lighting& lighting, const TargetFormat& target);

    [[nodiscard]] bool suits_target() const { return target_.samples == 1; }
    [[nodiscard]] bool can_shade(const Viewport& viewport) const;
    /// Call when any of them, or the clusters, have been replaced.
    void share(const Shared& shared);

    /// Of the pass in which to draw the surfaces.
    [[nodiscard]] gpu::RenderPassDesc begin(const Viewport& viewport);
    void shade(gpu::Encoder& encoder, const Viewport& viewport, std::uint32_t slot) const;
    void paint(gpu::RenderPass& pass, std::uint32_t slot) const;

private:
    gpu::Device& device_;
    const Lighting& lighting_;
    TargetFormat target_;
    Shared shared_;
    gpu::Layout shade_layout_, paint_layout_;
    gpu::Object shade_, paint_;
    gpu::Texture surfaces_, depth_;
    gpu::Object shaded_, shade_group_, paint_group_;
};

}  // namespace brazier
