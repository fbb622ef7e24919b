#pragma once

#include "gpu/device_profile.h"
#include "gpu/sorter.h"
#include "render/webgpu/lighting/lighting.h"
#include "render/webgpu/scenery/deferred_shading.h"
#include "render/webgpu/scenery/view_layout.h"
#include "render/webgpu/stores/gpu_stores.h"

namespace brazier {

/// The passes that take a view's scenery to its target: cull, sort, shadows, draw.
/// Views run one after another on the GPU, so they share all scratch buffers.
class SceneryRenderer {
public:
    struct ViewSettings {
        bool resolve = false;
        std::uint32_t lights = 0;    ///< At most this many have been binned for the view.
        bool first_counted = false;  ///< Begins the tally anew.
    };

    SceneryRenderer(gpu::Device& device, const GpuStores& stores, const Lighting& lighting, const TargetFormat& target,
                    const SceneryOptions& options, const gpu::DeviceProfile& profile);

    /// Makes the shadow maps, if there are none yet.
    void reserve_shadows();
    void record(gpu::Encoder& encoder, const View& view, const Frame& frame, const ViewSettings& settings);

    /// Its second word counts the instances drawn.
    [[nodiscard]] const gpu::Object& tally() const { return spans_; }

private:
    /// What all passes of a view are recorded from.
    struct Job {
        const Batches::Plan& plan;
        SceneryView uniform;
        std::uint32_t slot = 0;
        bool backdrop = false;
    };

    struct Pipelines {
        gpu::Object plain;    ///< For batches whose back faces the hardware can cull.
        gpu::Object special;  ///< For the rest.
        gpu::Object specks;
    };

    void build_pipelines();
    Job prepare(const View& view, const Frame& frame, const ViewSettings& settings);
    void reserve(const SceneryView& uniform);
    void bind();
    void cull(gpu::ComputePass& pass, const Job& job) const;
    [[nodiscard]] bool defers(const View& view, const ViewSettings& settings) const;
    [[nodiscard]] gpu::Program program(const Job& job, const gpu::Object& pipeline, std::uint32_t draw) const;
    void draw_opaque(gpu::RenderPass& pass, const Job& job, const DrawOptions& options, const Pipelines& pipelines,
                     std::uint32_t lens = 0) const;
    void draw_the_rest(gpu::RenderPass& pass, const Job& job, const DrawOptions& options) const;

    gpu::Device& device_;
    const GpuStores& stores_;
    const Lighting& lighting_;
    TargetFormat target_;
    std::uint32_t shadow_size_;
    gpu::DeviceProfile profile_;
    gpu::Sorter sorter_;
    DeferredShading deferred_;

    gpu::Layout cull_layout_, blend_layout_, draw_layout_;
    gpu::Object classify_, plan_, list_, list_blended_;
    Pipelines opaque_, deferring_, shadow_;
    gpu::Object blended_, backdrop_, outlines_;

    gpu::Object uniforms_, sampler_, shadow_sampler_;
    gpu::Texture no_shadows_, shadow_maps_;
    gpu::Object verdicts_, spans_, listed_, triangles_, order_, draws_;
    gpu::Object cull_group_, blend_group_, draw_group_, shadow_group_;
    std::array<std::uint32_t, 5> bound_generations_{};
    std::uint32_t next_slot_ = 0;
};

}  // namespace brazier
