#pragma once

#include "gpu/encoder.h"
#include "gpu/shader.h"

namespace brazier {

/// Raises the target's alpha where it has more light than alpha, for `DrawOptions::cover_glow`.
class GlowCoverPass {
public:
    GlowCoverPass(gpu::Device& device, const TargetFormat& target);

    /// The target's colour must be bindable, and `scene_copy` up to date. It resolves the view.
    void record(gpu::Encoder& encoder, const View& view, const gpu::Texture& scene_copy) const;

private:
    gpu::Pipeline pipeline_;
};

}  // namespace brazier
