#include "render/gl/borrowed_state.h"

#include <algorithm>
#include <span>

namespace brazier::gl {
namespace {

/// What must be off.
std::span<const Enum> switches_of(const Api& gl) {
    static constexpr std::array kSwitches = {
        // Every context has the first seven, and only the compatibility profile has the last.
        kCullFace,          kStencilTest,           kScissorTest,       kPolygonOffsetFill,
        kRasterizerDiscard, kSampleAlphaToCoverage, kSampleCoverage,    kSampleMask,
        kSampleAlphaToOne,  kColorLogicOp,          kDepthClamp,        kPolygonSmooth,
        kClipDistance0,     kClipDistance0 + 1,     kClipDistance0 + 2, kClipDistance0 + 3,
        kClipDistance0 + 4, kClipDistance0 + 5,     kClipDistance0 + 6, kClipDistance0 + 7,
        kAlphaTest};
    if (gl.is_es) return std::span(kSwitches).first(gl.version >= 31 ? 8 : 7);
    return std::span(kSwitches).first(kSwitches.size() - (gl.has_fixed_functions ? 0 : 1));
}

std::span<const Enum> unpacking_of(const Api& gl) {
    static constexpr std::array kUnpacking = {kUnpackAlignment,  kUnpackRowLength, kUnpackImageHeight,
                                              kUnpackSkipPixels, kUnpackSkipRows,  kUnpackSkipImages,
                                              kUnpackSwapBytes};
    return std::span(kUnpacking).first(kUnpacking.size() - (gl.is_es ? 1 : 0));
}

}  // namespace

BorrowedState::BorrowedState(const Api& gl) : gl_(gl) {
    save_bindings();
    save_settings();
    apply({});
    keep_first_draw_buffer();
}

BorrowedState::~BorrowedState() {
    restore_bindings();
    apply(settings_);
    if (draw_buffer_count_ > 1) gl_.draw_buffers(draw_buffer_count_, draw_buffers_.data());
}

void BorrowedState::save_bindings() {
    bindings_ = {.program = gl_.word(kCurrentProgram),
                 .vertex_array = gl_.word(kVertexArrayBinding),
                 .array_buffer = gl_.word(kArrayBufferBinding),
                 .uniform_buffer = gl_.word(kUniformBufferBinding),
                 .active_texture = gl_.word(kActiveTexture),
                 .read_framebuffer = gl_.word(kReadFramebufferBinding),
                 .draw_framebuffer = gl_.word(kDrawFramebufferBinding)};
    for (std::size_t at = 0; const Enum name : {kUniformBufferBinding, kUniformBufferStart, kUniformBufferSize})
        gl_.get_indexed(name, 0, &bindings_.block[at++]);
    for (Name unit = 0; unit < kUnits; ++unit) {
        gl_.active_texture(kTexture0 + unit);
        bindings_.textures[unit] = gl_.word(unit == kAtlasUnit ? kTextureBinding2dArray : kTextureBinding2d);
        settings_.samplers[unit] = gl_.word(kSamplerBinding);
    }
    settings_.unpack_buffer = gl_.word(kPixelUnpackBufferBinding);
}

void BorrowedState::restore_bindings() const {
    gl_.use_program(bindings_.program);
    gl_.bind_vertex_array(bindings_.vertex_array);
    gl_.bind_buffer(kArrayBuffer, bindings_.array_buffer);
    if (const auto [buffer, start, size] = bindings_.block; buffer != 0 && size > 0) {
        gl_.bind_buffer_range(kUniformBuffer, 0, static_cast<Name>(buffer), static_cast<std::ptrdiff_t>(start),
                              static_cast<std::ptrdiff_t>(size));
    } else {
        gl_.bind_buffer_base(kUniformBuffer, 0, static_cast<Name>(buffer));
    }
    gl_.bind_buffer(kUniformBuffer, bindings_.uniform_buffer);
    for (Name unit = 0; unit < kUnits; ++unit) {
        gl_.active_texture(kTexture0 + unit);
        gl_.bind_texture(unit == kAtlasUnit ? kTexture2dArray : kTexture2d, bindings_.textures[unit]);
    }
    gl_.active_texture(bindings_.active_texture);
    gl_.bind_framebuffer(kReadFramebuffer, bindings_.read_framebuffer);
    gl_.bind_framebuffer(kDrawFramebuffer, bindings_.draw_framebuffer);
}

void BorrowedState::save_settings() {
    for (std::size_t at = 0; const Enum name : switches_of(gl_)) settings_.switches[at++] = gl_.is_enabled(name) != 0;
    for (std::size_t at = 0; const Enum name : unpacking_of(gl_)) settings_.unpacking[at++] = gl_.integer(name);
    settings_.blends = gl_.is_enabled(kBlend) != 0;
    settings_.blend_factors = {gl_.word(kBlendSrcRgb), gl_.word(kBlendDstRgb), gl_.word(kBlendSrcAlpha),
                               gl_.word(kBlendDstAlpha)};
    settings_.blend_equations = {gl_.word(kBlendEquationRgb), gl_.word(kBlendEquationAlpha)};
    gl_.get_integers(kColorWritemask, settings_.color_mask.data());
    settings_.tests_depth = gl_.is_enabled(kDepthTest) != 0;
    settings_.writes_depth = gl_.integer(kDepthWritemask) != 0;
    settings_.depth_func = gl_.word(kDepthFunc);
    gl_.get_floats(kDepthRange, settings_.depth_range.data());
    if (!gl_.is_es) gl_.get_integers(kPolygonMode, settings_.polygon_modes.data());
}

void BorrowedState::apply(const Settings& settings) const {
    // The scissor test has a state for each viewport, which only a change would lose.
    for (std::size_t at = 0; const Enum name : switches_of(gl_)) {
        if (settings_.switches[at]) gl_.set(name, settings.switches[at]);
        ++at;
    }
    for (std::size_t at = 0; const Enum name : unpacking_of(gl_)) gl_.pixel_store(name, settings.unpacking[at++]);
    gl_.bind_buffer(kPixelUnpackBuffer, settings.unpack_buffer);
    for (Name unit = 0; unit < kUnits; ++unit) gl_.bind_sampler(unit, settings.samplers[unit]);

    const auto writes = [&settings](std::size_t channel) {
        return static_cast<Boolean>(settings.color_mask[channel] != 0);
    };
    if (gl_.color_mask_one != nullptr) {
        (settings.blends ? gl_.enable_one : gl_.disable_one)(kBlend, 0);
        gl_.color_mask_one(0, writes(0), writes(1), writes(2), writes(3));
    } else {
        gl_.set(kBlend, settings.blends);
        gl_.color_mask(writes(0), writes(1), writes(2), writes(3));
    }
    set_blend_factors(settings.blend_factors);
    const auto [for_color, for_alpha] = settings.blend_equations;
    gl_.blend_equation_one != nullptr ? gl_.blend_equation_one(0, for_color, for_alpha)
                                      : gl_.blend_equation(for_color, for_alpha);

    gl_.set(kDepthTest, settings.tests_depth);
    gl_.depth_mask(static_cast<Boolean>(settings.writes_depth));
    gl_.depth_func(settings.depth_func);
    const auto [nearest, farthest] = settings.depth_range;
    gl_.is_es ? gl_.es_depth_range(nearest, farthest) : gl_.depth_range(nearest, farthest);
    if (gl_.has_fixed_functions) {
        gl_.polygon_mode(kFront, settings.polygon_modes[0]);
        gl_.polygon_mode(kBack, settings.polygon_modes[1]);
    } else if (!gl_.is_es) {
        gl_.polygon_mode(kFrontAndBack, settings.polygon_modes[0]);
    }
}

void BorrowedState::set_blend_factors(const std::array<Enum, 4>& factors) const {
    if (gl_.blend_func_one != nullptr) {
        gl_.blend_func_one(0, factors[0], factors[1], factors[2], factors[3]);
    } else {
        gl_.blend_func(factors[0], factors[1], factors[2], factors[3]);
    }
}

void BorrowedState::keep_first_draw_buffer() {
    if (bindings_.draw_framebuffer == 0) return;
    for (Int at = 0; at < std::min(gl_.max_draw_buffers, static_cast<Int>(draw_buffers_.size())); ++at) {
        draw_buffers_[at] = gl_.integer(kDrawBuffer0 + at);
        if (draw_buffers_[at] != kNone) draw_buffer_count_ = at + 1;
    }
    if (draw_buffer_count_ > 1) gl_.draw_buffers(1, draw_buffers_.data());
}

}  // namespace brazier::gl
