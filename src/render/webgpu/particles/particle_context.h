// What every particle pass is made with, and what it is recorded from.
#pragma once

#include "core/color.h"
#include "gpu/encoder.h"
#include "gpu/shader.h"
#include "gpu/uniform_ring.h"
#include "render/webgpu/lighting/lighting.h"
#include "render/webgpu/particles/particle_layout.h"
#include "render/webgpu/particles/user_shaders.h"
#include "render/webgpu/stores/gpu_stores.h"
#include "runtime/effects/workload.h"

namespace brazier {

struct ParticleViewSettings {
    bool count_living = false;
    bool lit = false;                     ///< The view's lights have been binned.
    const gpu::Object* layers = nullptr;  ///< Of the view's transparent scenery, if it has any.
    SunShadows shadows{};
};

/// What the particle passes share for as long as they live.
struct ParticleContext {
    gpu::Device& device;
    GpuStores& stores;
    const Lighting& lighting;
    const UserShaders& user_shaders;
    TargetFormat target;
    const Tuning& tuning;
    bool waits_for_pipelines;
    bool draws_in_parts;  ///< Of kQuadsPerPart, each in a pass of its own.

    /// Whether shaders can read the depth of the host's views.
    bool reads_depth = target.depth != DepthFormat::NoDepth && target.depth_bindable;
    gpu::UniformRing views{device, "views", kJobsPerView * gpu::kViewSlots};
    gpu::UniformRing numbers = gpu::UniformRing::counting(device, kMaxParts);
    gpu::Object sampler = device.sampler();
    /// Is bound where there is no depth to read.
    gpu::Texture no_depth = device.texture(
        {.label = "no depth", .format = gpu::Format::Depth32Float, .samples = target.samples, .target = true});
    gpu::Texture no_shadows =
        device.texture({.label = "no shadows", .format = gpu::Format::Depth16Unorm, .target = true});
    gpu::Object no_layers = device.buffer("no layers", 16, gpu::Usage::Storage);

    /// With the host's functions if it calls them, and with MULTISAMPLED defined if the target is.
    [[nodiscard]] gpu::Shader shader(std::string_view path, std::vector<std::string_view> defines = {}) const {
        gpu::ShaderOptions options = user_shaders.options();
        options.defines = std::move(defines);
        if (target.samples > 1) options.defines.emplace_back("MULTISAMPLED");
        return {device, path, options};
    }

    /// Whether shaders know all that hides a particle.
    [[nodiscard]] bool knows_depth() const { return reads_depth || target.depth == DepthFormat::NoDepth; }

    /// With what shading needs to know.
    [[nodiscard]] ViewUniform describe(const View& view, const ParticleViewSettings& settings) const {
        return {.view = view.camera.view,
                .projection = view.camera.projection,
                .corner = vec2(view.viewport.x, view.viewport.y),
                .size = vec2(view.viewport.width, view.viewport.height),
                .flags = flag_if(reads_depth, ViewFlag::Depth) |
                         flag_if(reads_depth && !view.options.flat_decals, ViewFlag::Decals) |
                         flag_if(target.reversed_depth, ViewFlag::ReversedDepth) |
                         flag_if(view.options.color_space == ColorSpace::Display, ViewFlag::DisplaySpace) |
                         flag_if(settings.lit, ViewFlag::Lit) | flag_if(settings.layers != nullptr, ViewFlag::Layers) |
                         flag_if(target.color != ColorFormat::Rgba16Float, ViewFlag::Clamps),
                .layers = view.options.play_layers,
                .slab = vec2(view.options.plays_from, view.options.plays_to),
                .fog = vec4(view.options.fog.start, view.options.fog.end, view.options.fog.density, 0),
                .fog_color = to_linear(view.options.fog.color),
                .shadow_texels = settings.shadows.texels,
                .cascades = settings.shadows.cascades};
    }
};

/// One run over the frame's emitters: to simulate them, to list their lights, to draw a view or to dump them.
struct ParticleJob {
    ViewUniform uniform;
    Workload workload;
    std::uint32_t slot = 0;  ///< Of `uniform`, in the context's `views`.
    /// The draws of the sorted list: one, unless it may be longer than can be held at once.
    std::uint32_t sorted_chunks = 0;
    /// The draws after those, if there are more additive sprites than their list holds and they cannot be splatted.
    std::uint32_t additive_chunks = 0;
    std::uint32_t batches = 0;              ///< That are ordered at once, at most.
    gpu::Ref heap = nullptr;                ///< That rasterisers read looks from.
    gpu::Ref layers = nullptr;              ///< Of transparent scenery, or the context's `no_layers`.
    gpu::Ref depth = nullptr;               ///< The view's, or the context's `no_depth`.
    const gpu::Texture* shadows = nullptr;  ///< The sun's maps, if the view has any.
    ColorSpace space = ColorSpace::Linear;
};

}  // namespace brazier
