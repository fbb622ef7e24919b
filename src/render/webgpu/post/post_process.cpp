#include "render/webgpu/post/post_process.h"

#include <algorithm>

#include "gpu/shader_source.h"

namespace brazier {
namespace {

/// The pyramid stops at about this height, so that bloom covers the same share of any picture.
constexpr std::uint32_t kSmallestHeight = 12;

}  // namespace

PostProcess::PostProcess(gpu::Device& device, std::optional<ColorFormat> window, const TargetFormat& target)
    : device_(device),
      layout_(device.render_layout(
          {gpu::Binding::Uniform, gpu::Binding::Texture, gpu::Binding::Texture, gpu::Binding::Sampler})),
      settings_(device.buffer("finish", sizeof uploaded_, gpu::Usage::Uniform)),
      sampler_(device.sampler()) {
    const std::string source = gpu::shader_source({"render/webgpu/post/finish.wgsl"});
    const auto pipeline = [&](std::string_view entry, ColorFormat format) {
        return device.pipeline(gpu::RenderDesc{.label = entry,
                                               .source = source,
                                               .fragment = entry,
                                               .layout = layout_.object.ref(),
                                               .target = {.color = format}});
    };
    shrink_ = pipeline("shrink", ColorFormat::Rgba16Float);
    grow_ = pipeline("grow", ColorFormat::Rgba16Float);
    to_image_ = pipeline("finish", ColorFormat::Rgba8Unorm);
    if (window) to_window_ = pipeline("finish", *window);
    wipe_ = device.pipeline(gpu::RenderDesc{
        .label = "wipe", .source = source, .fragment = "wipe", .layout = layout_.object.ref(), .target = target});
}

void PostProcess::bind(const gpu::Texture& light) {
    const auto group = [this](const gpu::Texture& fine, const gpu::Texture& coarse) {
        return device_.bind(layout_, {settings_.ref(), fine.view.ref(), coarse.view.ref(), sampler_.ref()});
    };
    std::vector<Level> levels;
    gpu::TextureDesc desc = light.desc;
    desc.label = "bloom";
    while (levels.size() < 2 || desc.height >= 2 * kSmallestHeight) {
        desc.width = (desc.width + 1) / 2;
        desc.height = (desc.height + 1) / 2;
        const gpu::Texture& finer = levels.empty() ? light : levels.back().down;
        levels.push_back(
            {.down = device_.texture(desc), .up = device_.texture(desc), .shrink = group(finer, finer), .grow = {}});
    }
    for (std::size_t level = 0; level + 1 < levels.size(); ++level) {
        const Level& coarser = levels[level + 1];
        levels[level].grow = group(levels[level].down, level + 2 == levels.size() ? coarser.down : coarser.up);
    }
    final_group_ = group(light, levels.front().up);
    wipe_group_ = group(levels.back().down, levels.back().down);
    levels_ = std::move(levels);
}

void PostProcess::wipe(gpu::RenderPass& pass) const {
    pass.draw_full_screen({.pipeline = wipe_.ref(), .bind_group = wipe_group_.ref()});
}

void PostProcess::record(gpu::Encoder& encoder, gpu::Ref target, bool to_window, const Finish& finish,
                         ColorSpace space) {
    const bool display = space == ColorSpace::Display;
    const float bloom = display ? 0 : finish.bloom;
    const std::array<float, 8> settings = {
        finish.background.r, finish.background.g, finish.background.b, finish.exposure, bloom, display ? 1.0F : 0.0F};
    if (std::exchange(uploaded_, settings) != settings) device_.write(settings_, 0, std::span(settings));

    const auto run = [&encoder](const gpu::Object& pipeline, const gpu::Object& group, gpu::Ref into) {
        gpu::RenderPass(encoder, {.label = "finish", .color = into, .clear_color = true})
            .draw_full_screen({.pipeline = pipeline.ref(), .bind_group = group.ref()});
    };
    if (bloom > 0) {
        for (const Level& level : levels_) run(shrink_, level.shrink, level.down.view.ref());
        for (std::size_t level = levels_.size() - 1; level-- > 0;)
            run(grow_, levels_[level].grow, levels_[level].up.view.ref());
    }
    run(to_window ? to_window_ : to_image_, final_group_, target);
}

}  // namespace brazier
