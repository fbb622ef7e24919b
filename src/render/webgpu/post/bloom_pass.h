#pragma once

#include <vector>

#include "gpu/encoder.h"
#include "gpu/shader.h"

namespace brazier {

/// Blurs a picture widely, through a pyramid of smaller ones.
class BloomPass {
public:
    explicit BloomPass(gpu::Device& device);

    /// Makes the pyramid for a picture of this size and format. If it throws, the old one stays.
    void resize(const gpu::TextureDesc& picture);
    void record(gpu::Encoder& encoder, gpu::Ref picture, const gpu::Object& sampler) const;

    /// At half the picture's size.
    [[nodiscard]] const gpu::Texture& blurred() const { return levels_.front().up; }

private:
    /// One size of the pyramid, on the way down and on the way back up.
    struct Level {
        gpu::Texture down, up;
    };

    gpu::Device& device_;
    gpu::Pipeline downsample_, upsample_;
    std::vector<Level> levels_;
};

}  // namespace brazier
