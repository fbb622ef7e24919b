#pragma once

#include "gpu/sorter.h"
#include "render/webgpu/scenery/backdrop_pass.h"
#include "render/webgpu/scenery/bounds_pass.h"
#include "render/webgpu/scenery/deferred_shading.h"
#include "render/webgpu/scenery/forward_pass.h"
#include "render/webgpu/scenery/layer_pass.h"
#include "render/webgpu/scenery/occluder_pass.h"
#include "render/webgpu/scenery/transparent_list_pass.h"
#include "render/webgpu/scenery/triangle_tally.h"

namespace brazier {

/// Orders the scenery passes: occluders, cull, sort what is transparent, shadows, its layers, what is opaque by forward
/// or deferred shading, the sky, and what is transparent. Views run one after another on the GPU, so they share the
/// passes' buffers.
class SceneryRenderer {
public:
    struct ViewSettings {
        bool resolve = false;
        std::uint32_t lights = 0;    ///< At most this many have been binned for the view.
        bool first_counted = false;  ///< Begins the tally anew.
    };

    SceneryRenderer(gpu::Device& device, const GpuStores& stores, const Lighting& lighting, const TargetFormat& target,
                    const SceneryOptions& options, const Tuning& tuning);

    /// Makes the shadow maps, if there are none yet.
    void reserve_shadows() { shadows_.reserve(); }
    /// Makes the extended variants of the pipelines, if there are none yet.
    void extend();
    /// Forgets the traces, and lets go of lists that have long been too large.
    void begin_frame();
    void record(gpu::Encoder& encoder, const View& view, const Frame& frame, const ViewSettings& settings);

    /// What a view's scenery leaves for its particles.
    struct Traces {
        const gpu::Object* layers = nullptr;  ///< Of transparent scenery, if it had any.
        SunShadows shadows;
    };

    /// Empty unless this frame's latest view had this camera and viewport.
    [[nodiscard]] Traces traces_for(const View& view) const;
    /// Its second word counts the instances drawn.
    [[nodiscard]] const gpu::Object& tally() const { return cull_.output().spans; }

private:
    void reserve(const SceneryView& view);
    /// Unless there is no room for it, has the view leave out what is hidden, and records the passes that come first.
    void record_occluders(gpu::Encoder& encoder, const View& view, const Batches::Plan& plan, SceneryView& uniform);
    void cull_and_sort(gpu::Encoder& encoder, const SceneryJob& job) const;
    [[nodiscard]] bool defers(const View& view, const Frame& frame, const ViewSettings& settings) const;

    SceneryContext context_;
    const Tuning& tuning_;
    // Pipelines are compiled in the order in which they are made.
    gpu::Sorter sorter_;
    std::unique_ptr<DeferredShading> deferred_;  ///< Null until it is asked for, on a device where it never pays.
    InstanceCullPass cull_;
    TransparentListPass transparent_list_;
    ForwardPass forward_;
    LayerPass layers_;
    ShadowPass shadows_;
    BackdropPass backdrop_;
    BoundsPass bounds_;
    OccluderPass occluders_;
    TriangleTally triangles_;
    std::uint32_t occluded_views_ = 0;  ///< In this frame.
    bool is_extended_ = false;
    View latest_view_;
    Traces traces_;
};

}  // namespace brazier
