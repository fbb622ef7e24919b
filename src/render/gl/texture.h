#pragma once

#include "brazier/draw_list.hpp"
#include "render/gl/borrowed_state.h"
#include "render/gl/objects.h"
#include "render/gl/target.h"

namespace brazier::gl {

/// A texture that is always used on one unit. Each call needs a BorrowedState, and leaves the texture bound.
class Texture {
public:
    Texture(const Api& gl, Objects& objects, Unit unit)
        : gl_(gl), name_(objects.texture()), unit_(unit), kind_(unit == kAtlasUnit ? kTexture2dArray : kTexture2d) {}

    void bind() const;
    /// Makes it anew if `changes` says so, and writes the patches. Throws OverLimit.
    void update(const TextureChanges& changes, const TexelFormat& format);

    [[nodiscard]] Name name() const { return name_; }

private:
    void allocate(const TextureChanges& size, const TexelFormat& format);

    const Api& gl_;
    Name name_;
    Unit unit_;
    Enum kind_;
    std::uint32_t levels_ = 0;
};

}  // namespace brazier::gl
