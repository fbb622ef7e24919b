#include "render/webgpu/particles/scene_copy_pass.h"

#include <algorithm>

namespace brazier {

SceneCopyPass::SceneCopyPass(gpu::Device& device, const TargetFormat& target) : device_(device) {
    reserve({.width = 1, .height = 1});  // Quads bind the copy even when they do not read it.
    if (!target.color_bindable) return;
    gpu::ShaderOptions options;
    if (target.samples > 1) options.defines = {"MULTISAMPLED"};
    pipeline_ = gpu::Shader(device, "render/webgpu/particles/scene_copy_pass.wgsl", options).pipeline({});
}

void SceneCopyPass::reserve(const Viewport& viewport) {
    const std::uint32_t width = std::max(viewport.x + viewport.width, copy_.desc.width);
    const std::uint32_t height = std::max(viewport.y + viewport.height, copy_.desc.height);
    if (copy_.view.ref() != nullptr && width == copy_.desc.width && height == copy_.desc.height) return;
    copy_ = device_.texture({.label = "a copy of the scene",
                             .format = gpu::Format::Rgba16Float,
                             .width = width,
                             .height = height,
                             .target = true});
}

void SceneCopyPass::record(gpu::Encoder& encoder, const View& view) {
    reserve(view.viewport);
    used_ = true;
    if (scene_.ref() != gpu::to_ref(view.color)) scene_ = device_.share_view(gpu::to_ref(view.color));
    const gpu::Program program = pipeline_.bind({{"scene", scene_}});
    gpu::RenderPass(encoder,
                    {.label = "scene copy", .color = copy_.view.ref(), .clear_color = true, .viewport = view.viewport})
        .draw_full_screen(program);
}

void SceneCopyPass::begin_frame() {
    if (!std::exchange(used_, false)) scene_ = {};
}

}  // namespace brazier
