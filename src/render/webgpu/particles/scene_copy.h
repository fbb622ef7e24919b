#pragma once

#include "gpu/encoder.h"

namespace brazier {

/// A copy of what the host's target shows, for passes that must read it: heat bends it, and glow covers it.
class SceneCopy {
public:
    SceneCopy(gpu::Device& device, const TargetFormat& target);

    /// Returns whether the texture was replaced.
    bool reserve(const Viewport& viewport);
    void record(gpu::Encoder& encoder, const View& view);
    /// Raises the target's alpha where the copy has more light than it. It resolves.
    void cover_glow(gpu::Encoder& encoder, const View& view);
    /// Lets go of the host's target if it is no longer drawn into.
    void begin_frame();

    /// Its texels are where the target's are.
    [[nodiscard]] gpu::Ref view() const { return copy_.view.ref(); }

private:
    gpu::Device& device_;
    gpu::Layout layout_, cover_layout_;
    gpu::Object pipeline_, cover_;
    gpu::Texture copy_;
    gpu::Object source_, group_, cover_group_;
    bool used_ = false;
};

}  // namespace brazier
