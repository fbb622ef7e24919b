#include "render/webgpu/scenery/deferred_shading.h"

#include <algorithm>

#include "gpu/shader_source.h"
#include "render/webgpu/scenery/view_layout.h"

namespace brazier {
namespace {

using gpu::Binding;

std::uint64_t shaded_bytes(const Viewport& viewport) { return std::uint64_t{8} * viewport.width * viewport.height; }

}  // namespace

DeferredShading::DeferredShading(gpu::Device& device, const Lighting& lighting, const TargetFormat& target)
    : device_(device), lighting_(lighting), target_(target) {
    if (!suits_target()) return;
    shade_layout_ =
        device.compute_layout({Binding::UniformSlot, Binding::Uniform, Binding::Depth, Binding::UintTexture,
                               Binding::Read, Binding::Read, Binding::Depth, Binding::ShadowSampler, Binding::Write});
    paint_layout_ = device.render_layout({Binding::UniformSlot, Binding::Read, Binding::Depth});
    shade_ = device.kernel("shade_surfaces", shade_layout_, {"render/webgpu/scenery/deferred.wgsl"});
    paint_ = device.pipeline({.label = "paint scenery",
                              .source = gpu::shader_source({"render/webgpu/scenery/paint.wgsl"}),
                              .layout = paint_layout_.object.ref(),
                              .target = target,
                              .depth_test = true,
                              .depth_write = true});
}

bool DeferredShading::can_shade(const Viewport& viewport) const {
    return suits_target() && shaded_bytes(viewport) <= device_.limits().storage_bytes;
}

void DeferredShading::share(const Shared& shared) {
    shared_ = shared;
    shade_group_ = {};
}

gpu::RenderPassDesc DeferredShading::begin(const Viewport& viewport) {
    if (device_.reserve(shaded_, "shaded scenery", shaded_bytes(viewport))) shade_group_ = {};
    if (depth_.view.ref() == nullptr || viewport.width > depth_.desc.width || viewport.height > depth_.desc.height) {
        gpu::TextureDesc desc{.label = "the scenery's surfaces",
                              .format = gpu::Format::Rgba32Uint,
                              .width = std::max(viewport.width, depth_.desc.width),
                              .height = std::max(viewport.height, depth_.desc.height),
                              .target = true};
        shade_group_ = {};
        gpu::Texture surfaces = device_.texture(desc);
        desc.format = gpu::Format::Depth32Float;
        depth_ = device_.texture(desc);
        surfaces_ = std::move(surfaces);
    }
    if (shade_group_.ref() == nullptr) {
        const Clusters& clusters = lighting_.clusters();
        paint_group_ = device_.bind(paint_layout_, {shared_.views, shaded_.ref(), depth_.view.ref()});
        shade_group_ =
            device_.bind(shade_layout_, {shared_.views, lighting_.environment().ref(), depth_.view.ref(),
                                         surfaces_.view.ref(), clusters.shining().ref(), clusters.lists().ref(),
                                         shared_.shadow_maps, shared_.shadow_sampler, shaded_.ref()});
    }
    return {.label = "draw surfaces",
            .color = surfaces_.view.ref(),
            .depth = depth_.view.ref(),
            .clear_depth = target_.reversed_depth ? 0.0F : 1.0F,
            .viewport = Viewport{.width = viewport.width, .height = viewport.height}};
}

void DeferredShading::shade(gpu::Encoder& encoder, const Viewport& viewport, std::uint32_t slot) const {
    gpu::ComputePass(encoder, "light surfaces")
        .dispatch({.pipeline = shade_.ref(), .bind_group = shade_group_.ref(), .slot = slot},
                  ceil_div(viewport.width, kShadedSide) * ceil_div(viewport.height, kShadedSide));
}

void DeferredShading::paint(gpu::RenderPass& pass, std::uint32_t slot) const {
    pass.draw_full_screen({.pipeline = paint_.ref(), .bind_group = paint_group_.ref(), .slot = slot});
}

}  // namespace brazier
