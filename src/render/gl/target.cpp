#include "render/gl/target.h"

#include <array>

namespace brazier::gl {
namespace {

/// Answers zero about one that is absent, where OpenGL would raise an error.
class Attachment {
public:
    Attachment(const Api& gl, Enum point)
        : gl_(gl), point_(point), exists_(point != kNone && ask(kAttachmentObjectType) != kNone) {}

    Enum operator[](Enum name) const { return exists_ ? ask(name) : 0; }

private:
    [[nodiscard]] Enum ask(Enum name) const {
        Int value = 0;
        gl_.get_attachment(kDrawFramebuffer, point_, name, &value);
        return static_cast<Enum>(value);
    }

    const Api& gl_;
    Enum point_;
    bool exists_;
};

TexelFormat color_format(const Attachment& color, bool encodes_srgb) {
    const Enum bits = color[kAttachmentRedSize];
    const bool has_alpha = color[kAttachmentAlphaSize] > 0;
    if (bits == 0) return {};
    if (color[kAttachmentComponentType] == kFloat) {
        if (bits == 11) return {kR11fG11fB10f, kRgb, kFloat};
        if (bits == 32) return {kRgba32f, kRgba, kFloat};
        return has_alpha ? TexelFormat{kRgba16f, kRgba, kFloat} : TexelFormat{kRgb16f, kRgb, kFloat};
    }
    if (encodes_srgb) return {kSrgb8Alpha8, kRgba, kUnsignedByte};
    if (bits == 10) return {kRgb10A2, kRgba, kUnsignedInt2101010Rev};
    if (has_alpha) return {kRgba8, kRgba, kUnsignedByte};
    return {bits == 5 ? kRgb565 : kRgb8, kRgb, kUnsignedByte};
}

TexelFormat depth_format(const Attachment& depth, bool has_stencil) {
    const Enum bits = depth[kAttachmentDepthSize];
    if (bits == 0) return {};
    const bool is_float = depth[kAttachmentComponentType] == kFloat;
    if (has_stencil && is_float) return {kDepth32fStencil8, kDepthStencil, kFloat32UnsignedInt248Rev};
    if (has_stencil && bits == 24) return {kDepth24Stencil8, kDepthStencil, kUnsignedInt248};
    if (is_float) return {kDepthComponent32f, kDepthComponent, kFloat};
    if (bits == 16) return {kDepthComponent16, kDepthComponent, kUnsignedInt};
    return {bits == 24 ? kDepthComponent24 : kDepthComponent32, kDepthComponent, kUnsignedInt};
}

}  // namespace

Target find_target(const Api& gl) {
    std::array<Int, 4> viewport{};
    gl.get_integers(kViewport, viewport.data());
    Target target{.framebuffer = gl.word(kDrawFramebufferBinding),
                  .color_buffer = gl.word(kDrawBuffer0),
                  .x = viewport[0],
                  .y = viewport[1],
                  .width = viewport[2],
                  .height = viewport[3],
                  .color = {},
                  .depth = {}};
    const bool is_window = target.framebuffer == 0;
    if (is_window && !gl.is_es && target.color_buffer == kFront) target.color_buffer = kFrontLeft;
    if (is_window && !gl.is_es && (target.color_buffer == kBack || target.color_buffer == kFrontAndBack))
        target.color_buffer = kBackLeft;

    const Attachment color(gl, target.color_buffer);
    const Attachment depth(gl, is_window ? kDepth : kDepthAttachment);
    // Some desktop drivers call every window linear, and encode all the same when they are asked to.
    const bool can_encode = color[kAttachmentColorEncoding] == kSrgb || (is_window && !gl.is_es);
    const bool encodes_srgb = can_encode && (gl.is_es || gl.is_enabled(kFramebufferSrgb) != 0);
    target.color = color_format(color, encodes_srgb);
    target.depth = depth_format(depth, (is_window ? Attachment(gl, kStencil) : depth)[kAttachmentStencilSize] > 0);
    target.is_linear = encodes_srgb || target.color.type == kFloat;
    if (gl.has_clip_control) {
        target.signed_depth = gl.word(kClipDepthMode) != kZeroToOne;
        target.rows_from_bottom = gl.word(kClipOrigin) != kUpperLeft;
    }
    return target;
}

}  // namespace brazier::gl
