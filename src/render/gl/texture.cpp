#include "render/gl/texture.h"

#include <algorithm>
#include <utility>

#include "core/text.h"

namespace brazier::gl {

void Texture::bind() const {
    gl_.active_texture(kTexture0 + unit_);
    gl_.bind_texture(kind_, name_);
}

void Texture::update(const TextureChanges& changes, const TexelFormat& format) {
    bind();
    if (changes.is_new) allocate(changes, format);
    for (const auto& [x, y, width, height, layer, level, bytes] : changes.patches) {
        if (kind_ == kTexture2d) {
            gl_.sub_image_2d(kind_, level, x, y, width, height, format.layout, format.type, bytes.data());
        } else {
            gl_.sub_image_3d(kind_, level, x, y, layer, width, height, 1, format.layout, format.type, bytes.data());
        }
    }
}

void Texture::allocate(const TextureChanges& size, const TexelFormat& format) {
    if (std::cmp_greater(std::max(size.width, size.height), gl_.max_texture_size)) {
        fail(ErrorCode::OverLimit, "the world needs a texture of ", size.width, "x", size.height,
             ", and this context allows ", gl_.max_texture_size,
             " pixels a side; unload something or use smaller images");
    }
    // A level that is no longer wanted is made empty, to give its memory back.
    for (std::uint32_t level = 0; level < std::max(size.levels, levels_); ++level) {
        const std::uint32_t width = level < size.levels ? size.width >> level : 0;
        const std::uint32_t height = level < size.levels ? size.height >> level : 0;
        if (kind_ == kTexture2d) {
            gl_.image_2d(kind_, level, format.internal, width, height, 0, format.layout, format.type, nullptr);
        } else {
            gl_.image_3d(kind_, level, format.internal, width, height, size.layers, 0, format.layout, format.type,
                         nullptr);
        }
    }
    levels_ = size.levels;

    // OpenGL ES cannot filter integers, depth or 32-bit floats, and reads nothing from a texture that asks it to.
    const bool filters = unit_ == kAtlasUnit || (unit_ == kColorUnit && !(gl_.is_es && format.internal == kRgba32f));
    gl_.texture_parameter(kind_, kTextureMagFilter, filters ? kLinear : kNearest);
    gl_.texture_parameter(kind_, kTextureMinFilter, filters ? kLinearMipmapLinear : kNearest);
    gl_.texture_parameter(kind_, kTextureMaxLevel, size.levels - 1);
    gl_.texture_parameter(kind_, kTextureWrapS, kClampToEdge);
    gl_.texture_parameter(kind_, kTextureWrapT, kClampToEdge);
}

}  // namespace brazier::gl
