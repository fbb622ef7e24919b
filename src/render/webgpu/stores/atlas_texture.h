#pragma once

#include "gpu/device.h"
#include "runtime/memory/atlas.h"

namespace brazier {

/// The GPU's copy of the atlas, with mip levels.
class AtlasTexture {
public:
    explicit AtlasTexture(gpu::Device& device) : device_(device) { resize(Atlas::kMinSide, Atlas::kMinSide); }

    /// Keeps the texels that still fit. Throws OverLimit or OutOfMemory.
    void resize(std::uint32_t width, std::uint32_t height);
    /// Takes the images that are new.
    void upload(Atlas& atlas);

    /// Texels as light, or as they are stored.
    [[nodiscard]] gpu::Ref view(ColorSpace space) const {
        return space == ColorSpace::Linear ? linear_view_.ref() : texture_.view.ref();
    }

private:
    void write(const Atlas::Entry& entry);

    gpu::Device& device_;
    gpu::Texture texture_;
    gpu::Object linear_view_;
    bool is_blank_ = true;
};

}  // namespace brazier
