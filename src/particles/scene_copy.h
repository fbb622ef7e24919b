#pragma once

#include "gpu/encoder.h"

namespace brazier {

/// A copy of what the host's target shows before any particle is drawn, for heat to bend.
class SceneCopy {
public:
    SceneCopy(gpu::Device& device, const TargetFormat& target);

    /// Returns whether the texture was replaced.
    bool reserve(const Viewport& viewport);
    void record(gpu::Encoder& encoder, const View& view);
    /// Lets go of the host's target if it is no longer drawn into.
    void begin_frame();

    /// Its texels are where the target's are.
    [[nodiscard]] gpu::Ref view() const { return copy_.view.ref(); }

private:
    gpu::Device& device_;
    gpu::Layout layout_;
    gpu::Object pipeline_;
    gpu::Texture copy_;
    gpu::Object source_, group_;
    bool used_ = false;
};

}  // namespace brazier
