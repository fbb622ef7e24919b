#include "render/webgpu/post/tone_map_pass.h"

namespace brazier {

ToneMapPass::ToneMapPass(gpu::Device& device, std::optional<ColorFormat> window)
    : settings_(device.buffer("finish", sizeof uploaded_, gpu::Usage::Uniform)) {
    gpu::Shader shader(device, "render/webgpu/post/tone_map_pass.wgsl");
    to_image_ = shader.pipeline({.target = {.color = ColorFormat::Rgba8Unorm}});
    if (window) to_window_ = shader.pipeline({.target = {.color = *window}});
}

void ToneMapPass::record(gpu::Encoder& encoder, const Inputs& inputs, gpu::Ref target, bool to_window,
                         const Finish& finish, ColorSpace space) {
    const bool display = space == ColorSpace::Display;
    const std::array<float, 8> settings = {finish.background.r, finish.background.g,        finish.background.b,
                                           finish.exposure,     display ? 0 : finish.bloom, display ? 1.0F : 0.0F};
    if (std::exchange(uploaded_, settings) != settings) encoder.device().write(settings_, 0, std::span(settings));

    const gpu::Pipeline& pipeline = to_window ? to_window_ : to_image_;
    gpu::RenderPass(encoder, {.label = "finish", .color = target, .clear_color = true})
        .draw_full_screen(pipeline.bind({{"settings", settings_},
                                         {"scene", inputs.scene},
                                         {"coarse", inputs.bloom},
                                         {"smooth_sampler", inputs.sampler}}));
}

}  // namespace brazier
