#pragma once

#include "gpu/encoder.h"
#include "gpu/shader.h"

namespace brazier {

/// Copies what the host's target shows, for passes that must read it while they draw into it: heat haze, and
/// GlowCoverPass.
class SceneCopyPass {
public:
    SceneCopyPass(gpu::Device& device, const TargetFormat& target);

    /// The target's colour must be bindable.
    void record(gpu::Encoder& encoder, const View& view);
    /// Lets go of the host's target if it is no longer drawn into.
    void begin_frame();

    /// Its texels are where the target's are.
    [[nodiscard]] const gpu::Texture& output() const { return copy_; }

private:
    void reserve(const Viewport& viewport);

    gpu::Device& device_;
    gpu::Pipeline pipeline_;
    gpu::Texture copy_;
    gpu::Object scene_;  ///< Our reference to the host's target, with which its bind group lasts.
    bool used_ = false;
};

}  // namespace brazier
