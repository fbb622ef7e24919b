#include "render/webgpu/particles/particle_renderer.h"

#include <algorithm>
#include <bit>

#include "gpu/readback.h"
#include "render/webgpu/particles/raster_choice.h"

namespace brazier {

ParticleRenderer::ParticleRenderer(ParticleContext& context, EventReadback& events)
    : context_(context),
      sorter_(context.device),
      glow_cover_(context.device, context.target),
      scene_copy_(context.device, context.target),
      expand_(context_),
      simulate_(context_, events),
      tiles_(context_),
      depth_map_(context_),
      cull_(context_),
      order_(context_),
      coverage_(context_),
      quads_(context_),
      upsample_(context_),
      composite_(context_) {
    reserve({});
}

void ParticleRenderer::begin_frame() {
    scene_copy_.begin_frame();
    depths_.begin_frame();
    reserve({});
}

void ParticleRenderer::reserve(const ParticleJob& job) {
    cull_.reserve(job);
    expand_.reserve(job);
    order_.reserve(job);
    coverage_.reserve(job);
    tile_image_.reserve(context_, job.uniform);
    upsample_.reserve(job.uniform);
    sorter_.reserve(job.uniform.entry_capacity);
}

ParticleJob ParticleRenderer::begin_job(const ViewUniform& uniform, const Frame& frame) {
    ParticleJob job{.uniform = uniform,
                    .workload = frame.emitters.workload(),
                    .layers = context_.no_layers.ref(),
                    .depth = context_.no_depth.view.ref()};
    job.uniform.now = frame.now;
    job.uniform.emitters = job.workload.table;
    job.uniform.emitter_count = job.workload.emitters;
    size_lists(job, context_);
    context_.stores.pool.flush();
    reserve(job);
    job.heap = context_.stores.heap.buffer().ref();
    job.slot = context_.views.push(job.uniform);
    return job;
}

void ParticleRenderer::list_sprites(gpu::ComputePass& pass, const ParticleJob& job, std::uint32_t steps) const {
    for (std::uint32_t step = 0; step < steps; ++step) {
        cull_.plan_step(pass, job);
        pass.mark("expand and splat");
        expand_.record(pass, job, cull_.output());
    }
    pass.mark("list and sort");
    order_.record(pass, job, cull_.output(), expand_.output());
}

void ParticleRenderer::simulate(gpu::Encoder& encoder, const Frame& frame) {
    if (simulate_.is_behind(frame)) step(encoder, frame, Stepping::PlaysThatShow);
}

void ParticleRenderer::step(gpu::Encoder& encoder, const Frame& frame, Stepping which) {
    const ParticleJob job = begin_job(SimulatePass::describe(frame, depth_map_.address(), which), frame);
    gpu::ComputePass pass(encoder, "simulate");
    cull_.record(pass, job);
    cull_.plan_step(pass, job);
    simulate_.record(pass, job, cull_.output());
}

ListedLights ParticleRenderer::list_lights(gpu::Encoder& encoder, const Frame& frame) {
    const std::uint64_t lights = frame.emitters.workload()[Work::Lights];
    const ParticleJob job = begin_job({.flags = flag_if(true, ViewFlag::Lights)}, frame);
    gpu::ComputePass pass(encoder, "cull particles");
    cull_.record(pass, job);
    list_sprites(pass, job, 1);
    const ListedSprites list = listed();
    return {.records = &list.sprites,
            .order = &list.order,
            .count = &list.draw,
            .record_cells = kCells<SpriteData>,
            .count_word = offsetof(DrawPlan, quads) / 4,
            .max_count = static_cast<std::uint32_t>(std::min<std::uint64_t>(lights, kMaxLights))};
}

ViewUniform ParticleRenderer::describe(const View& view, const Frame& frame, const ParticleViewSettings& settings) {
    const Workload& workload = frame.emitters.workload();
    const TargetFormat& target = context_.target;
    ViewUniform uniform = context_.describe(view, settings);
    const bool waits = context_.waits_for_pipelines || view.options.raster == Raster::Compute;
    choose_rasterisers(uniform, context_, view.options, workload,
                       {.splats = waits || expand_.can_splat(workload), .tiles = waits || tiles_.can_blend(workload)});
    const bool writes_depth = workload.has(Work::WritesDepth) && target.depth != DepthFormat::NoDepth;
    const bool distorts = workload.has(Work::Distorting) && target.color_bindable;
    // The coarse target has no depth of its own to test against.
    const bool halved = has(uniform, ViewFlag::Halved);
    const bool coarse = halved || (has(uniform, ViewFlag::Quads) && context_.knows_depth() &&
                                   CoveragePass::could_overload(uniform, workload.total()));
    if (coarse) uniform.coarse_scale = halved ? 2 : kOverloadScale;
    uniform.thinned_priority = frame.thinning.priority;
    uniform.thinned_shares = vec2(frame.thinning.share, frame.thinning.least_share);
    uniform.flags |= flag_if(view.options.cull, ViewFlag::Cull) | flag_if(settings.count_living, ViewFlag::Count) |
                     flag_if(writes_depth, ViewFlag::OpaquePass) | flag_if(distorts, ViewFlag::SceneCopy) |
                     flag_if(workload.has(Work::Multiplied), ViewFlag::Multiplied) |
                     flag_if(workload.has(Work::Raised), ViewFlag::Raised) | flag_if(coarse, ViewFlag::Coarse);
    if (view.options.collides && context_.reads_depth && workload.has(Work::DepthCollision)) {
        depth_map_.enable();
        uniform.depth_map = depth_map_.address();
    }
    return uniform;
}

void ParticleRenderer::record(gpu::Encoder& encoder, const View& view, const Frame& frame,
                              const ParticleViewSettings& settings) {
    ParticleJob job = begin_job(describe(view, frame, settings), frame);
    job.space = view.options.color_space;
    job.shadows = settings.shadows.maps;
    if (settings.layers != nullptr) job.layers = settings.layers->ref();
    if (context_.reads_depth)
        job.depth =
            depths_.hold(context_.device, gpu::to_ref(view.depth_sampled != nullptr ? view.depth_sampled : view.depth));

    if (has(job.uniform, ViewFlag::Splat)) encoder.clear(expand_.output().light, light_bytes(job.uniform));
    for (std::uint32_t chunk = 0; chunk < job.sorted_chunks + job.additive_chunks; ++chunk) {
        {
            gpu::ComputePass pass(encoder, "cull particles");
            prepare_chunk(pass, job, chunk);
        }
        draw_chunk(encoder, view, job, chunk);
    }
    if (view.options.cover_glow) {
        scene_copy_.record(encoder, view);
        glow_cover_.record(encoder, view, scene_copy_.output());
    }
}

void ParticleRenderer::prepare_chunk(gpu::ComputePass& pass, const ParticleJob& job, std::uint32_t chunk) const {
    const ViewUniform& view = job.uniform;
    if (chunk == 0) {
        if (view.depth_map != 0) depth_map_.record(pass, job);
        cull_.record(pass, job);
        if (view.gathers > 0) list_sprites(pass, job, view.gathers);
        if (view.entry_capacity > 0)
            sorter_.record(pass, listed().order, expand_.output().entries, plan(), view.entry_capacity);
    }
    if (chunk >= job.sorted_chunks) {
        list_sprites(pass, job, 1);
    } else if (job.sorted_chunks > 1) {
        order_.plan_refill(pass, job, cull_.output(), expand_.output());
        pass.mark("expand and splat");
        expand_.record(pass, job, cull_.output(), listed().order);
    }
    coverage_.record(pass, job, cull_.output(), listed());
}

void ParticleRenderer::draw_chunk(gpu::Encoder& encoder, const View& view, const ParticleJob& job,
                                  std::uint32_t chunk) {
    const ViewUniform& uniform = job.uniform;
    const bool last = chunk + 1 == job.sorted_chunks + job.additive_chunks;
    gpu::RenderPassDesc desc{.label = "draw particles",
                             .color = gpu::to_ref(view.color),
                             .depth = gpu::to_ref(view.depth),
                             .writes_depth = true,
                             .viewport = view.viewport};
    for (std::uint32_t part = 0;
         part < uniform.parts && chunk < job.sorted_chunks && has(uniform, ViewFlag::OpaquePass); ++part) {
        gpu::RenderPass pass(encoder, desc);
        quads_.record_opaque(pass, job, quad_inputs(part));
    }
    if (chunk == 0 && has(uniform, ViewFlag::SceneCopy)) scene_copy_.record(encoder, view);

    const bool takes_splats = last && has(uniform, ViewFlag::Splat);
    const bool composites = takes_splats || has(uniform, ViewFlag::Tiles);
    if (composites) {
        const TilePass::Inputs inputs{.listed = listed(),
                                      .scene_copy = scene_copy_.output(),
                                      .light = expand_.output().light,
                                      .takes_splats = takes_splats};
        tiles_.record(encoder, job, inputs, tile_image_);
    }
    for (std::uint32_t part = 0; part < uniform.parts && has(uniform, ViewFlag::Coarse); ++part) {
        gpu::RenderPass pass(encoder, upsample_.coarse_pass(uniform, part == 0));
        quads_.record_coarse(pass, job, quad_inputs(part));
    }
    desc.writes_depth = false;
    desc.resolve = last ? gpu::to_ref(view.resolve) : nullptr;
    blend_chunk(encoder, desc, job, composites);
}

void ParticleRenderer::blend_chunk(gpu::Encoder& encoder, gpu::RenderPassDesc desc, const ParticleJob& job,
                                   bool composites) const {
    const bool has_quads = has(job.uniform, ViewFlag::Quads);
    const gpu::Ref resolve = std::exchange(desc.resolve, nullptr);
    std::uint32_t part = 0;
    for (; has_quads && part + 1 < job.uniform.parts; ++part) {
        gpu::RenderPass pass(encoder, desc);
        quads_.record(pass, job, quad_inputs(part));
    }
    desc.resolve = resolve;
    gpu::RenderPass pass(encoder, desc);
    if (has_quads) quads_.record(pass, job, quad_inputs(part));
    if (has(job.uniform, ViewFlag::Coarse))
        pass.draw_full_screen(upsample_.program(job), listed().draw, offsetof(DrawPlan, upsample));
    if (composites) composite_.record(pass, job, tile_image_);
}

std::vector<DumpData> ParticleRenderer::dump(const Frame& frame) {
    const Workload& workload = frame.emitters.workload();
    if (workload.empty()) return {};
    if (simulate_.is_behind(frame)) {
        gpu::Encoder encoder(context_.device);
        simulate(encoder, frame);
        encoder.submit();
    }
    const ParticleJob job = begin_job({.flags = flag_if(true, ViewFlag::Dump)}, frame);

    // The start of the draw's plan is copied after the list, to say how much of it is real.
    const std::size_t capacity = job.uniform.additive_capacity;
    gpu::Readback readback(context_.device, "dump", (capacity + 1) * sizeof(DumpData));
    const ListedSprites list = listed();
    std::vector<DumpData> particles;
    for (std::uint32_t chunk = 0; chunk < job.sorted_chunks + job.additive_chunks; ++chunk) {
        gpu::Encoder encoder(context_.device);
        {
            gpu::ComputePass pass(encoder, "dump");
            if (chunk == 0) cull_.record(pass, job);
            list_sprites(pass, job, 1);
        }
        encoder.copy(list.sprites, readback.buffer(), capacity * sizeof(DumpData));
        encoder.copy(list.draw, readback.buffer(), sizeof(DumpData), capacity * sizeof(DumpData));
        encoder.submit();

        const std::size_t first = particles.size();
        particles.resize(first + capacity + 1);
        readback.read_now(std::as_writable_bytes(std::span(particles).subspan(first)));
        particles.resize(first + std::bit_cast<std::array<std::uint32_t, sizeof(DumpData) / 4>>(
                                     particles.back())[offsetof(DrawPlan, quads) / 4]);
    }
    return particles;
}

}  // namespace brazier
