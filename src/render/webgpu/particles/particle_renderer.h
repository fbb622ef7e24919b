#pragma once

#include "gpu/sorter.h"
#include "render/webgpu/particles/composite_pass.h"
#include "render/webgpu/particles/coverage_pass.h"
#include "render/webgpu/particles/depth_map_pass.h"
#include "render/webgpu/particles/glow_cover_pass.h"
#include "render/webgpu/particles/held_views.h"
#include "render/webgpu/particles/order_pass.h"
#include "render/webgpu/particles/quad_pass.h"
#include "render/webgpu/particles/raster_probe.h"
#include "render/webgpu/particles/scene_copy_pass.h"
#include "render/webgpu/particles/simulate_pass.h"
#include "render/webgpu/particles/tile_pass.h"
#include "render/webgpu/particles/upsample_pass.h"

namespace brazier {

/// Orders the particle passes. A view takes cull, expand, order, sort, coverage, tiles or quads, and composite. Jobs
/// run one after another on the GPU, so they share the passes' buffers.
class ParticleRenderer {
public:
    /// Both must outlive it.
    ParticleRenderer(ParticleContext& context, EventReadback& events);

    /// Whether every pipeline has been built.
    [[nodiscard]] bool is_built() const {
        return expand_.is_built() && simulate_.is_built() && tiles_.is_built() && quads_.is_built();
    }
    /// For timing its rasterisers.
    [[nodiscard]] RasterProbe::Passes rasterisers() const {
        return {.quads = quads_, .tiles = tiles_, .composite = composite_, .scene_copy = scene_copy_.output()};
    }

    /// Lets go of the host's textures that are no longer drawn with, and of lists that have long been too large.
    void begin_frame();
    /// Steps simulated particles, unless they are up to date.
    void simulate(gpu::Encoder& encoder, const Frame& frame);
    /// Steps some of them in any case. The workload must have simulated particles.
    void step(gpu::Encoder& encoder, const Frame& frame, Stepping which);
    /// Lists the particles that are lights. The list lasts until the next call of any kind.
    ListedLights list_lights(gpu::Encoder& encoder, const Frame& frame);
    /// The workload must have candidates.
    void record(gpu::Encoder& encoder, const View& view, const Frame& frame, const ParticleViewSettings& settings);
    /// Waits for the GPU.
    std::vector<DumpData> dump(const Frame& frame);

    /// After a view with `count_living`, its words kLivingWord and kLightsWord have the counts.
    [[nodiscard]] const gpu::Object& plan() const { return cull_.output().plan; }

private:
    [[nodiscard]] ViewUniform describe(const View& view, const Frame& frame, const ParticleViewSettings& settings);
    /// Makes room for a job, and uploads its uniform.
    ParticleJob begin_job(const ViewUniform& uniform, const Frame& frame);
    void reserve(const ParticleJob& job);
    /// Takes so many steps of the plan, and puts what they listed in order.
    void list_sprites(gpu::ComputePass& pass, const ParticleJob& job, std::uint32_t steps) const;
    /// Gets one of the view's chunks ready to be drawn.
    void prepare_chunk(gpu::ComputePass& pass, const ParticleJob& job, std::uint32_t chunk) const;
    void draw_chunk(gpu::Encoder& encoder, const View& view, const ParticleJob& job, std::uint32_t chunk);
    /// Draws what is not opaque into the host's target, in a pass for each part.
    void blend_chunk(gpu::Encoder& encoder, gpu::RenderPassDesc desc, const ParticleJob& job, bool composites) const;
    [[nodiscard]] QuadPass::Inputs quad_inputs(std::uint32_t part) const {
        return {.listed = listed(), .scene_copy = scene_copy_.output(), .part = part};
    }
    [[nodiscard]] ListedSprites listed() const { return order_.output(expand_.output()); }

    ParticleContext& context_;
    HeldViews depths_;
    gpu::Sorter sorter_;
    GlowCoverPass glow_cover_;
    SceneCopyPass scene_copy_;
    // Pipelines are compiled in the order in which they are made, so of these the slowest go first.
    ExpandPass expand_;
    SimulatePass simulate_;
    TilePass tiles_;
    DepthMapPass depth_map_;
    EmitterCullPass cull_;
    OrderPass order_;
    CoveragePass coverage_;
    QuadPass quads_;
    UpsamplePass upsample_;
    CompositePass composite_;
    TileImage tile_image_;
};

}  // namespace brazier
