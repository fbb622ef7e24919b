#pragma once

#include "render/gl/texture.h"

namespace brazier::gl {

/// A copy of the target's depth or colour, with one sample, and with its texels where the target's are. Each call needs
/// a BorrowedState.
class SceneCopy {
public:
    /// `unit` is that of depth or of colour. An opaque copy has an alpha of 1 throughout.
    SceneCopy(const Api& gl, Objects& objects, Unit unit, bool is_opaque);

    /// Leaves the copy bound, and the target too. The target must have such an attachment. `blank` is the depth
    /// or colour that shows nothing, which the copy keeps if the driver will not copy from this target.
    void take(const Target& target, float blank);
    void bind() const { texture_.bind(); }

private:
    /// Returns whether the texture is new.
    bool reserve(const TexelFormat& format, Int right, Int top);

    const Api& gl_;
    bool is_depth_;
    Texture texture_;
    Name framebuffer_;
    TexelFormat format_;
    Int width_ = 0, height_ = 0;
};

}  // namespace brazier::gl
