#pragma once

#include "gpu/device_profile.h"
#include "gpu/sorter.h"
#include "render/webgpu/lighting/lighting.h"
#include "render/webgpu/particles/frame_layout.h"
#include "render/webgpu/particles/functions.h"
#include "render/webgpu/particles/reports.h"
#include "render/webgpu/particles/scene_copy.h"
#include "render/webgpu/stores/gpu_stores.h"
#include "runtime/effects/workload.h"

namespace brazier {

/// The passes that step particles, and that take a view's to its target: cull, expand, order, sort, draw, composite.
/// They run one after another on the GPU, so they share all scratch buffers.
class ParticleRenderer {
public:
    /// What it draws from. All must outlive it.
    struct Stores {
        GpuStores& gpu;
        const Lighting& lighting;
        const Functions& functions;
        Reports& reports;
    };

    struct ViewSettings {
        bool count_living = false;
        bool lit = false;  ///< The view's lights have been binned.
    };

    /// Words of `plan` after a view with `count_living`.
    static constexpr std::uint32_t kLivingWord = 1, kLightsWord = 10;

    /// Events from before `now` are not reported.
    ParticleRenderer(gpu::Device& device, const Stores& stores, const TargetFormat& target,
                     const gpu::DeviceProfile& profile, Ticks now);

    /// How many blended particles the device's largest list of sprites can hold.
    static std::uint32_t max_sorted(const gpu::Device& device);

    /// Lets go of the host's textures that are no longer drawn with.
    void begin_frame();
    /// Whether simulated particles are behind the frame's time, or the heap has changed under them.
    [[nodiscard]] bool must_simulate(const Frame& frame) const;
    void simulate(gpu::Encoder& encoder, const Frame& frame);
    /// Lists the particles that are lights. The list lasts until the next call of any kind.
    ListedLights list_lights(gpu::Encoder& encoder, const Frame& frame);
    /// The workload must have candidates.
    void record(gpu::Encoder& encoder, const View& view, const Frame& frame, const ViewSettings& settings);
    /// Waits for the GPU.
    std::vector<DumpData> dump(const Frame& frame);

    [[nodiscard]] const gpu::Object& plan() const { return plan_; }

private:
    /// The bind groups that depend on a view.
    struct ViewBindings {
        gpu::Object depth;  ///< Held, so that its handle cannot come to name another.
        ColorSpace space = ColorSpace::Linear;
        gpu::Object expand, quads, tiles;
        gpu::Object opaque;  ///< Without the depth, which its pass writes.
        std::uint32_t idle_frames = 0;
    };

    /// What all passes of a view are recorded from.
    struct Job {
        const ViewBindings* bindings = nullptr;
        ViewUniform uniform;
        std::uint32_t slot = 0;
        std::uint32_t chunks = 1, batches = 0;
        const gpu::Object* expand = nullptr;  ///< The leanest kernel that will do.

        [[nodiscard]] gpu::Program program(const gpu::Object& pipeline, const gpu::Object& group) const {
            return {.pipeline = pipeline.ref(), .bind_group = group.ref(), .slot = slot};
        }
    };

    // renderer_setup.cpp
    void build_pipelines();
    void reserve(const ViewUniform& uniform, std::uint32_t batches);
    const ViewBindings& bindings_for(gpu::Ref depth, ColorSpace space);

    /// `sorted` and `additive` bound the candidates that its flags select.
    Job prepare(ViewUniform uniform, const Frame& frame, std::uint64_t sorted, std::uint64_t additive,
                gpu::Ref depth = nullptr, ColorSpace space = ColorSpace::Linear);
    void size_lists(ViewUniform& uniform, std::uint64_t sorted, std::uint64_t additive) const;
    void plan(gpu::ComputePass& pass, const Job& job, std::uint32_t chunk) const;
    void expand(gpu::ComputePass& pass, const Job& job, std::uint32_t chunk) const;
    void blend_tiles(gpu::ComputePass& pass, const Job& job) const;
    [[nodiscard]] ViewUniform describe(const View& view, const Frame& frame, const ViewSettings& settings);
    void draw_chunk(gpu::Encoder& encoder, const View& view, const Frame& frame, const Job& job,
                    std::uint32_t chunk) const;
    /// Shares the sprites out between splats, tiles and quads.
    void choose_rasterisers(ViewUniform& uniform, Raster raster, const Workload& workload) const;

    gpu::Device& device_;
    Stores stores_;
    TargetFormat target_;
    bool reads_depth_;
    gpu::DeviceProfile profile_;

    gpu::Layout cull_layout_, simulate_layout_, expand_layout_, order_layout_, quads_layout_, tiles_layout_,
        composite_layout_;
    gpu::Object cull_, plan_chunk_, simulate_, keep_depth_, list_sprites_, splat_sprites_, expand_any_, list_quads_,
        mark_tiles_, blend_tiles_;
    gpu::Object plain_quads_, blended_, multiplied_, opaque_, composite_;
    gpu::Sorter sorter_;
    SceneCopy scene_copy_;

    gpu::Object uniforms_, generations_, indices_, workgroups_, draw_, sampler_;
    gpu::Texture no_depth_;
    gpu::Object windows_, plan_, sprites_, order_, batches_, light_, tile_masks_;
    gpu::Object cull_group_, simulate_group_, order_group_, composite_group_;
    std::vector<ViewBindings> view_bindings_;
    std::array<std::uint32_t, 4> bound_generations_{};  ///< Zeros while unbound: an atlas's generation never is.
    Block depth_map_;
    std::uint32_t sortable_ = 0, generation_ = 0, next_slot_ = 0;
    Ticks simulated_at_;
    std::uint64_t simulated_revision_ = 0;
};

}  // namespace brazier
