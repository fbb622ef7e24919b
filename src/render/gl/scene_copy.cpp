#include "render/gl/scene_copy.h"

#include <algorithm>

namespace brazier::gl {

SceneCopy::SceneCopy(const Api& gl, Objects& objects, Unit unit, bool is_opaque)
    : gl_(gl), is_depth_(unit == kDepthUnit), texture_(gl, objects, unit), framebuffer_(objects.framebuffer()) {
    texture_.bind();
    if (is_opaque) gl.texture_parameter(kTexture2d, kTextureSwizzleA, kOne);
}

bool SceneCopy::reserve(const TexelFormat& format, Int right, Int top) {
    if (format == format_ && right <= width_ && top <= height_) return false;
    // One texel would tell the shader that there is no depth.
    width_ = std::max({width_, right, 2});
    height_ = std::max(height_, top);
    format_ = format;
    texture_.update({.is_new = true,
                     .width = static_cast<std::uint32_t>(width_),
                     .height = static_cast<std::uint32_t>(height_),
                     .levels = 1},
                    format);
    if (!is_depth_) {
        gl_.attach_texture(kDrawFramebuffer, kColorAttachment0, kTexture2d, texture_.name(), 0);
        return true;
    }
    gl_.attach_texture(kDrawFramebuffer, kDepthStencilAttachment, kTexture2d, 0, 0);
    gl_.attach_texture(kDrawFramebuffer, format.layout == kDepthStencil ? kDepthStencilAttachment : kDepthAttachment,
                       kTexture2d, texture_.name(), 0);
    // OpenGL 3.3 finds a framebuffer incomplete if these name a colour that it lacks.
    gl_.draw_buffers(1, &kNone);
    gl_.bind_framebuffer(kReadFramebuffer, framebuffer_);
    gl_.read_buffer(kNone);
    return true;
}

void SceneCopy::take(const Target& target, float blank) {
    const Int left = std::max(target.x, 0);
    const Int bottom = std::max(target.y, 0);
    const Int right = std::clamp(target.x + target.width, 1, gl_.max_texture_size);
    const Int top = std::clamp(target.y + target.height, 1, gl_.max_texture_size);
    gl_.bind_framebuffer(kDrawFramebuffer, framebuffer_);
    if (reserve(is_depth_ ? target.depth : target.color, right, top)) {
        gl_.depth_mask(1);
        gl_.clear_buffer(is_depth_ ? kDepth : kColor, 0, std::array{blank, blank, blank, blank}.data());
    }

    gl_.bind_framebuffer(kReadFramebuffer, target.framebuffer);
    if (is_depth_) {
        gl_.blit(left, bottom, right, top, left, bottom, right, top, kDepthBufferBit, kNearest);
    } else {
        const auto hosts = gl_.word(kReadBuffer);
        gl_.read_buffer(target.color_buffer);
        gl_.blit(left, bottom, right, top, left, bottom, right, top, kColorBufferBit, kNearest);
        gl_.read_buffer(hosts);
    }
    gl_.bind_framebuffer(kDrawFramebuffer, target.framebuffer);
    texture_.bind();
}

}  // namespace brazier::gl
