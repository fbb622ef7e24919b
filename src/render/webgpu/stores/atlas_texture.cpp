#include "render/webgpu/stores/atlas_texture.h"

#include <algorithm>
#include <bit>

#include "gpu/encoder.h"
#include "render/mipmaps.h"

namespace brazier {
namespace {

std::uint32_t levels_of(std::uint32_t width, std::uint32_t height) {
    return static_cast<std::uint32_t>(std::bit_width(std::min(width, height)));
}

}  // namespace

void AtlasTexture::resize(std::uint32_t width, std::uint32_t height) {
    if (width == texture_.desc.width && height == texture_.desc.height) return;
    gpu::Texture other = device_.texture({.label = "the atlas of images",
                                          .width = width,
                                          .height = height,
                                          .levels = levels_of(width, height),
                                          .srgb_view = true});
    if (!is_blank_) {
        const std::uint32_t kept_width = std::min(width, texture_.desc.width);
        const std::uint32_t kept_height = std::min(height, texture_.desc.height);
        gpu::Encoder encoder(device_);
        for (std::uint32_t level = 0; level < levels_of(kept_width, kept_height); ++level) {
            encoder.copy({.texture = texture_.texture.ref(),
                          .level = level,
                          .width = kept_width >> level,
                          .height = kept_height >> level},
                         other);
        }
        encoder.submit();
    }
    linear_view_ = device_.view(other, gpu::Format::Rgba8UnormSrgb);
    texture_ = std::move(other);
}

void AtlasTexture::upload(Atlas& atlas) {
    for (const Atlas::Entry* entry : atlas.changes()) write(*entry);
    atlas.clear_changes();
}

void AtlasTexture::write(const Atlas::Entry& entry) {
    is_blank_ = false;
    const Atlas::Rect& rect = entry.rect;
    Image level = pad(*entry.image, rect.width, rect.height);
    for (std::uint32_t number = 0; number < levels_of(rect.width, rect.height); ++number) {
        if (number > 0) level = halve(level, entry.display_mips);
        device_.write({.texture = texture_.texture.ref(),
                       .level = number,
                       .x = rect.x >> number,
                       .y = rect.y >> number,
                       .width = level.width,
                       .height = level.height},
                      level.rgba);
    }
}

}  // namespace brazier
