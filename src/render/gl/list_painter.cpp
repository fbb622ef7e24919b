#include "render/gl/list_painter.h"

#include <algorithm>
#include <utility>

#include "render/cpu/list_uniform.h"
#include "render/gl/program.h"

namespace brazier::gl {
namespace {

constexpr Name kRecordAttributes = 4;

template <class Item>
void refill(const Api& gl, Enum kind, Name buffer, std::span<const Item> items) {
    // New storage each time, so that the driver need not wait for the draws that read the old.
    gl.bind_buffer(kind, buffer);
    gl.buffer_data(kind, static_cast<std::ptrdiff_t>(items.size_bytes()), items.data(), kStreamDraw);
}

}  // namespace

ListPainter::ListPainter(const Api& gl, const GlOptions& options)
    : gl_(gl),
      options_(options),
      objects_(gl),
      program_(make_list_program(gl, objects_)),
      vertex_array_(objects_.vertex_array()),
      records_(objects_.buffer()),
      uniforms_(objects_.buffer()),
      linear_atlas_{.texture = {gl, objects_, kAtlasUnit}},
      display_atlas_{.texture = {gl, objects_, kAtlasUnit}},
      looks_(gl, objects_, kLooksUnit),
      no_depth_(gl, objects_, kDepthUnit),
      depth_(gl, objects_, kDepthUnit, false),
      color_(gl, objects_, kColorUnit, !options.transparent) {
    no_depth_.update({.is_new = true, .width = 1, .height = 1, .levels = 1}, {kRgba8, kRgba, kUnsignedByte});
    gl.bind_vertex_array(vertex_array_);
    for (Name attribute = 0; attribute < kRecordAttributes; ++attribute) {
        gl.enable_attribute(attribute);
        gl.attribute_divisor(attribute, 1);
    }
}

DrawList ListPainter::prepare(World& world, const GlView& view) {
    commands_.clear();
    target_ = find_target(gl_);
    space_ = options_.color_space.value_or(target_.is_linear ? ColorSpace::Linear : ColorSpace::Display);
    reversed_depth_ = is_reversed(view.camera.projection);
    has_depth_ = false;

    const auto pixels = [](Int number) { return static_cast<std::uint32_t>(std::max(number, 0)); };
    ListView wanted{.camera = view.camera,
                    .viewport = {pixels(target_.x), pixels(target_.y), pixels(target_.width), pixels(target_.height)},
                    .options = view.options,
                    .splits = view.splits,
                    .since = atlas().revision,
                    .signed_depth = target_.signed_depth,
                    .rows_from_bottom = target_.rows_from_bottom,
                    .has_depth = target_.depth != TexelFormat{}};
    wanted.options.color_space = space_;
    const DrawList list = world.draw_list(wanted);
    if (!list.commands.empty() || list.revision != atlas().revision) upload(list);
    commands_.insert(commands_.end(), list.commands.begin(), list.commands.end());
    return list;
}

void ListPainter::upload(const DrawList& list) {
    const BorrowedState state(gl_);
    atlas().texture.update(list.atlas, {space_ == ColorSpace::Linear ? kSrgb8Alpha8 : kRgba8, kRgba, kUnsignedByte});
    looks_.update(list.looks, {kRgba32ui, kRgbaInteger, kUnsignedInt});
    atlas().revision = list.revision;
    refill(gl_, kArrayBuffer, records_, list.records);
    refill(gl_, kUniformBuffer, uniforms_, list.uniforms);
}

bool ListPainter::copy_scene_for(const DrawCommand& command) {
    if (command.reads_color && (!options_.distortion || target_.color == TexelFormat{})) return false;
    if (command.reads_color && !std::exchange(has_color_, true)) color_.take(target_, 0);
    if (command.reads_depth && options_.soft && target_.depth != TexelFormat{} && !std::exchange(has_depth_, true))
        depth_.take(target_, reversed_depth_ ? 0 : 1);
    return true;
}

void ListPainter::draw(std::span<const DrawCommand> commands) {
    if (commands.empty()) return;
    const BorrowedState state(gl_);
    gl_.use_program(program_);
    gl_.bind_vertex_array(vertex_array_);
    gl_.bind_buffer(kArrayBuffer, records_);
    gl_.bind_buffer_base(kUniformBuffer, 0, uniforms_);
    gl_.depth_func(reversed_depth_ ? kGequal : kLequal);
    atlas().texture.bind();
    looks_.bind();
    has_depth_ ? depth_.bind() : no_depth_.bind();
    color_.bind();
    has_color_ = false;  // The host may have drawn since.

    for (const DrawCommand& command : commands) {
        if (!copy_scene_for(command)) continue;
        const bool multiplies = command.blend == ListBlend::Multiply;
        state.set_blend_factors(
            {multiplies ? kZero : kOne, multiplies ? kOneMinusSrcColor : kOneMinusSrcAlpha, kOne, kOneMinusSrcAlpha});
        gl_.depth_mask(static_cast<Boolean>(command.writes_depth));
        // These versions of OpenGL always begin at instance 0.
        for (Name attribute = 0; attribute < kRecordAttributes; ++attribute) {
            const std::size_t offset =
                (command.first * sizeof(DrawRecord)) + (attribute * sizeof(DrawRecord) / kRecordAttributes);
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
            const auto* pointer = reinterpret_cast<const void*>(offset);
            gl_.integer_attribute(attribute, 4, kUnsignedInt, sizeof(DrawRecord), pointer);
        }
        gl_.draw_instanced(kTriangles, 0, static_cast<Int>(command.vertices), static_cast<Int>(command.count));
        if (command.writes_depth) has_depth_ = false;
    }
}

}  // namespace brazier::gl
