#pragma once

#include "brazier/stage.hpp"
#include "gpu/encoder.h"
#include "gpu/shader.h"

namespace brazier {

/// Turns light into display colours, with its bloom mixed in and the background behind.
class ToneMapPass {
public:
    struct Inputs {
        gpu::Ref scene = nullptr, bloom = nullptr, sampler = nullptr;
    };

    /// Builds a pipeline for Rgba8Unorm, and one for the window's format if there is a window.
    ToneMapPass(gpu::Device& device, std::optional<ColorFormat> window);

    void record(gpu::Encoder& encoder, const Inputs& inputs, gpu::Ref target, bool to_window, const Finish& finish,
                ColorSpace space);

private:
    gpu::Pipeline to_image_, to_window_;
    std::array<float, 8> uploaded_{};  ///< The shader's Settings.
    gpu::Object settings_;
};

}  // namespace brazier
