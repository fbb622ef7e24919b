#include "render/webgpu/particles/scene_copy.h"

#include <algorithm>

#include "gpu/shader_source.h"

namespace brazier {

SceneCopy::SceneCopy(gpu::Device& device, const TargetFormat& target) : device_(device) {
    reserve({.width = 1, .height = 1});
    if (!target.color_bindable) return;
    const bool multisampled = target.samples > 1;
    layout_ = device.render_layout({multisampled ? gpu::Binding::MultisampledTexture : gpu::Binding::Texture});
    cover_layout_ = device.render_layout({gpu::Binding::Texture});
    const std::string source = gpu::shader_source({"render/webgpu/particles/scene_copy.wgsl"});
    cover_ = device.pipeline({.label = "cover glow",
                              .source = source,
                              .fragment = "cover_glow",
                              .layout = cover_layout_.object.ref(),
                              .target = {.color = target.color, .samples = target.samples},
                              .blend = gpu::Blend::Premultiplied});
    pipeline_ = device.pipeline({.label = "scene copy",
                                 .source = source,
                                 .fragment = multisampled ? "copy_samples" : "copy",
                                 .layout = layout_.object.ref()});
}

bool SceneCopy::reserve(const Viewport& viewport) {
    const std::uint32_t width = std::max(viewport.x + viewport.width, copy_.desc.width);
    const std::uint32_t height = std::max(viewport.y + viewport.height, copy_.desc.height);
    if (view() != nullptr && width == copy_.desc.width && height == copy_.desc.height) return false;
    copy_ = device_.texture({.label = "a copy of the scene",
                             .format = gpu::Format::Rgba16Float,
                             .width = width,
                             .height = height,
                             .target = true});
    cover_group_ = {};
    return true;
}

void SceneCopy::record(gpu::Encoder& encoder, const View& view) {
    used_ = true;
    if (source_.ref() != gpu::to_ref(view.color)) {
        group_ = device_.bind(layout_, {gpu::to_ref(view.color)});
        source_ = device_.share_view(gpu::to_ref(view.color));
    }
    gpu::RenderPass(encoder,
                    {.label = "scene copy", .color = copy_.view.ref(), .clear_color = true, .viewport = view.viewport})
        .draw_full_screen({.pipeline = pipeline_.ref(), .bind_group = group_.ref()});
}

void SceneCopy::cover_glow(gpu::Encoder& encoder, const View& view) {
    if (cover_group_.ref() == nullptr) cover_group_ = device_.bind(cover_layout_, {copy_.view.ref()});
    gpu::RenderPass(encoder, {.label = "cover glow",
                              .color = gpu::to_ref(view.color),
                              .resolve = gpu::to_ref(view.resolve),
                              .viewport = view.viewport})
        .draw_full_screen({.pipeline = cover_.ref(), .bind_group = cover_group_.ref()});
}

void SceneCopy::begin_frame() {
    if (std::exchange(used_, false)) return;
    group_ = {};
    source_ = {};
}

}  // namespace brazier
