#pragma once

#include "render/webgpu/post/bloom_pass.h"
#include "render/webgpu/post/tone_map_pass.h"

namespace brazier {

/// Orders the passes from light to a picture: bloom, then tone mapping.
class PostProcess {
public:
    /// `window` is the format of the window's images, if there is a window. `target` is the stage's own.
    PostProcess(gpu::Device& device, std::optional<ColorFormat> window, const TargetFormat& target);

    /// Names the texture that `record` reads. If it throws, the old one stays.
    void bind(const gpu::Texture& light);
    void record(gpu::Encoder& encoder, gpu::Ref target, bool to_window, const Finish& finish, ColorSpace space);
    /// Clears the viewport of a pass on the stage's own target.
    void wipe(gpu::RenderPass& pass) const { pass.draw_full_screen(wipe_.bind({})); }

private:
    BloomPass bloom_;
    ToneMapPass tone_map_;
    gpu::Pipeline wipe_;
    gpu::Object sampler_;
    gpu::Ref light_ = nullptr;
};

}  // namespace brazier
