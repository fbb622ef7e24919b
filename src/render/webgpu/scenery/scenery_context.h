// What every scenery pass is made with, and what it is recorded from.
#pragma once

#include "gpu/encoder.h"
#include "gpu/shader.h"
#include "gpu/uniform_ring.h"
#include "render/webgpu/lighting/lighting.h"
#include "render/webgpu/scenery/scenery_layout.h"
#include "render/webgpu/stores/gpu_stores.h"

namespace brazier {

/// The extended one poses instances, and has tangents and second UVs. It is built only once a world has a model with
/// any of those, and what is drawn with the basic one pays nothing for them. Both have the same bindings.
template <class Pipelines>
struct Variants {
    Pipelines basic, extended;

    [[nodiscard]] Pipelines& operator[](bool is_extended) { return is_extended ? extended : basic; }
    [[nodiscard]] const Pipelines& operator[](bool is_extended) const { return is_extended ? extended : basic; }
};

/// What the scenery passes share for as long as they live.
struct SceneryContext {
    gpu::Device& device;
    const GpuStores& stores;
    const Lighting& lighting;
    TargetFormat target;

    /// A view takes a second slot for its occluders.
    gpu::UniformRing views{device, "scenery views", 2 * gpu::kViewSlots};
    gpu::Object sampler = device.sampler();

    /// With MULTISAMPLED defined if the target is, and EXTENDED if that is asked for.
    [[nodiscard]] gpu::Shader shader(std::string_view path, bool extended = false) const {
        gpu::ShaderOptions options;
        if (target.samples > 1) options.defines = {"MULTISAMPLED"};
        if (extended) options.defines.emplace_back("EXTENDED");
        return {device, path, options};
    }

    /// What instance.wgsl binds.
    [[nodiscard]] auto instance_resources() const {
        return std::to_array<gpu::Resource>({{"view", views.buffer()},
                                             {"heap", stores.heap.buffer()},
                                             {"instances", stores.instances->buffer()},
                                             {"geometry", stores.geometry.buffer()}});
    }

    /// The same, and what shaders/material/maps.wgsl binds.
    [[nodiscard]] auto material_resources() const {
        const auto [view, heap, instances, geometry] = instance_resources();
        return std::to_array<gpu::Resource>({view,
                                             heap,
                                             instances,
                                             geometry,
                                             {"atlas_as_light", stores.atlas.view(ColorSpace::Linear)},
                                             {"atlas_as_stored", stores.atlas.view(ColorSpace::Display)},
                                             {"atlas_sampler", sampler}});
    }
};

/// The drawing of one view.
struct SceneryJob {
    const View& view;
    const Batches::Plan& plan;
    SceneryView uniform;
    std::uint32_t slot = 0;  ///< Of `uniform`, in the context's `views`.
};

}  // namespace brazier
