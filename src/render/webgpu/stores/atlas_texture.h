#pragma once

#include <span>

#include "gpu/device.h"
#include "runtime/memory/atlas.h"

namespace brazier {

/// The GPU's copy of the atlas, with mip levels.
class AtlasTexture {
public:
    explicit AtlasTexture(gpu::Device& device) : device_(device) { resize({}); }

    /// Keeps the texels that still fit. Throws OverLimit or OutOfMemory.
    void resize(const AtlasSize& size);
    /// Takes the images that are new.
    void upload(Atlas& atlas);

    [[nodiscard]] const gpu::Texture& texture() const { return texture_; }
    /// Texels as light, or as they are stored.
    [[nodiscard]] gpu::Ref view(ColorSpace space) const {
        return space == ColorSpace::Linear ? linear_view_.ref() : texture_.view.ref();
    }

private:
    void write(std::span<const Image> levels, const Shelves::Rect& rect);

    gpu::Device& device_;
    gpu::Texture texture_;
    gpu::Object linear_view_;
    bool is_blank_ = true;
};

}  // namespace brazier
