#pragma once

#include "render/webgpu/post/post_process.h"

namespace brazier {

/// What a stage keeps on one device: its HDR target, its depth, and the passes that make a picture of them.
class Canvas {
public:
    /// `window` is the format of the window's images, if there is a window.
    Canvas(gpu::Device& device, const TargetFormat& target, std::optional<ColorFormat> window, const Viewport& size);

    /// Clears it. If it throws, the old targets stay.
    void resize(const Viewport& size);
    /// Draws a view of the world and submits. `clear` says whether the whole colour target is cleared first, or only
    /// the viewport.
    void draw(World& world, View view, bool clear);
    /// Finishes what was drawn into one of the window's images, and submits.
    void show(gpu::Ref image, const Finish& finish, ColorSpace space);
    [[nodiscard]] Image capture(const Finish& finish, ColorSpace space);
    [[nodiscard]] std::vector<float> capture_light();

    [[nodiscard]] gpu::Device& device() { return device_; }

private:
    gpu::Device& device_;
    TargetFormat target_;
    PostProcess post_process_;
    gpu::Texture light_, samples_, depth_;  ///< With 4 samples, `samples_` is drawn into and resolved to `light_`.
};

}  // namespace brazier
