#include "render/webgpu/post/bloom_pass.h"

namespace brazier {
namespace {

/// The pyramid stops at about this height, so that bloom covers the same share of any picture.
constexpr std::uint32_t kSmallestHeight = 12;

}  // namespace

BloomPass::BloomPass(gpu::Device& device) : device_(device) {
    gpu::Shader shader(device, "render/webgpu/post/bloom_pass.wgsl");
    downsample_ = shader.pipeline({.fragment = "downsample", .target = {.color = ColorFormat::Rgba16Float}});
    upsample_ = shader.pipeline({.fragment = "upsample", .target = {.color = ColorFormat::Rgba16Float}});
}

void BloomPass::resize(const gpu::TextureDesc& picture) {
    std::vector<Level> levels;
    gpu::TextureDesc desc = picture;
    desc.label = "bloom";
    while (levels.size() < 2 || desc.height >= 2 * kSmallestHeight) {
        desc.width = (desc.width + 1) / 2;
        desc.height = (desc.height + 1) / 2;
        levels.push_back({.down = device_.texture(desc), .up = device_.texture(desc)});
    }
    levels_ = std::move(levels);
}

void BloomPass::record(gpu::Encoder& encoder, gpu::Ref picture, const gpu::Object& sampler) const {
    // Returns what it drew into. `downsample` reads only `coarse`.
    const auto draw = [&](const gpu::Pipeline& pipeline, gpu::Ref fine, gpu::Ref coarse, const gpu::Texture& into) {
        gpu::RenderPass(encoder, {.label = "finish", .color = into.view.ref(), .clear_color = true})
            .draw_full_screen(pipeline.bind({{"fine", fine}, {"coarse", coarse}, {"smooth_sampler", sampler}}));
        return into.view.ref();
    };
    gpu::Ref last = picture;
    for (const Level& level : levels_) last = draw(downsample_, last, last, level.down);
    for (std::size_t level = levels_.size() - 1; level-- > 0;)
        last = draw(upsample_, levels_[level].down.view.ref(), last, levels_[level].up);
}

}  // namespace brazier
