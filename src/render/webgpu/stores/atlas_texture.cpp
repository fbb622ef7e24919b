#include "render/webgpu/stores/atlas_texture.h"

#include <algorithm>

#include "gpu/encoder.h"
#include "render/mipmaps.h"

namespace brazier {

void AtlasTexture::resize(const AtlasSize& size) {
    const gpu::TextureDesc& old = texture_.desc;
    if (size == AtlasSize{.width = old.width, .height = old.height, .layers = old.layers}) return;
    const std::uint32_t levels = size.levels();
    gpu::Texture other = device_.texture({.label = "the atlas of images",
                                          .width = size.width,
                                          .height = size.height,
                                          .levels = levels,
                                          .srgb_view = true,
                                          .layers = size.layers,
                                          .layered = true});
    if (!is_blank_) {
        gpu::Encoder encoder(device_);
        for (std::uint32_t layer = 0; layer < std::min(size.layers, old.layers); ++layer) {
            for (std::uint32_t level = 0; level < std::min(levels, old.levels); ++level) {
                encoder.copy({.texture = texture_.texture.ref(),
                              .level = level,
                              .width = std::min(size.width, old.width) >> level,
                              .height = std::min(size.height, old.height) >> level,
                              .layer = layer},
                             other);
            }
        }
        encoder.submit();
    }
    linear_view_ = device_.view(other, gpu::Format::Rgba8UnormSrgb);
    texture_ = std::move(other);
}

void AtlasTexture::upload(Atlas& atlas) {
    for (const Atlas::Entry* entry : atlas.changes()) {
        const Mipmaps mipmaps = make_mipmaps(*entry->image, entry->use, entry->layout);
        write(mipmaps.main, entry->main);
        if (entry->tail) write(mipmaps.tail, *entry->tail);
    }
    atlas.clear_changes();
}

void AtlasTexture::write(std::span<const Image> levels, const Shelves::Rect& rect) {
    is_blank_ = false;
    for (std::uint32_t level = 0; level < levels.size(); ++level) {
        device_.write({.texture = texture_.texture.ref(),
                       .level = level,
                       .x = rect.x >> level,
                       .y = rect.y >> level,
                       .width = levels[level].width,
                       .height = levels[level].height,
                       .layer = rect.layer},
                      levels[level].rgba);
    }
}

}  // namespace brazier
