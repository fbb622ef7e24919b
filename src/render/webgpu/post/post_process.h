#pragma once

#include <vector>

#include "brazier/stage.hpp"
#include "gpu/encoder.h"

namespace brazier {

/// From light to a picture: bloom, tone mapping and the background.
class PostProcess {
public:
    /// Builds a pipeline for Rgba8Unorm, and one for the window's format if there is a window.
    PostProcess(gpu::Device& device, std::optional<ColorFormat> window, const TargetFormat& target);

    void bind(const gpu::Texture& light);
    void record(gpu::Encoder& encoder, gpu::Ref target, bool to_window, const Finish& finish, ColorSpace space);
    /// Clears the viewport of a pass on the stage's own target.
    void wipe(gpu::RenderPass& pass) const;

private:
    /// One size of the bloom pyramid.
    struct Level {
        gpu::Texture down, up;
        gpu::Object shrink, grow;
    };

    gpu::Device& device_;
    gpu::Layout layout_;
    gpu::Object shrink_, grow_, to_image_, to_window_, wipe_;
    gpu::Object settings_, sampler_, final_group_, wipe_group_;
    std::vector<Level> levels_;
    std::array<float, 8> uploaded_{};
};

}  // namespace brazier
