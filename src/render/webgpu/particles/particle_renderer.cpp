#include "render/webgpu/particles/particle_renderer.h"

#include <algorithm>
#include <bit>

#include "gpu/readback.h"
#include "render/webgpu/particles/raster_choice.h"

namespace brazier {

ParticleRenderer::ParticleRenderer(gpu::Device& device, GpuStores& stores, const Lighting& lighting,
                                   const UserShaders& user_shaders, EventReadback& events, const TargetFormat& target,
                                   const gpu::DeviceProfile& profile)
    : context_{.device = device,
               .stores = stores,
               .lighting = lighting,
               .user_shaders = user_shaders,
               .target = target,
               .profile = profile},
      sorter_(device),
      glow_cover_(device, target),
      scene_copy_(device, target),
      expand_(context_),
      simulate_(context_, events),
      tiles_(context_),
      depth_map_(context_),
      cull_(context_),
      order_(context_),
      quads_(context_),
      composite_(context_) {
    reserve({});
}

void ParticleRenderer::begin_frame() {
    scene_copy_.begin_frame();
    depths_.begin_frame();
}

void ParticleRenderer::reserve(const ParticleJob& job) {
    context_.stores.pool.flush();
    cull_.reserve(job);
    expand_.reserve(job);
    order_.reserve(job);
    tiles_.reserve(job);
    sorter_.reserve(job.uniform.sorted_capacity);
}

ParticleJob ParticleRenderer::begin_job(ViewUniform uniform, const Frame& frame, std::uint64_t sorted,
                                        std::uint64_t additive) {
    const Workload& workload = frame.emitters.workload();
    uniform.now = frame.now;
    uniform.emitters = workload.table;
    uniform.emitter_count = workload.emitters;
    size_lists(uniform, context_.device.limits(), sorted, additive);

    const bool chunked = !has(uniform, ViewFlag::Splat) && additive > 0;
    ParticleJob job{
        .uniform = uniform,
        .workload = workload,
        .chunks = chunked ? ceil_div(additive, uniform.additive_capacity) : 1,
        .batches = ceil_div(sorted, kBatchSize) + ceil_div(chunked ? uniform.additive_capacity : additive, kBatchSize),
        .depth = context_.no_depth.view.ref()};
    if (has(uniform, ViewFlag::SortedFirst) && additive > 0) ++job.chunks;
    reserve(job);
    job.slot = context_.views.push(uniform);
    return job;
}

void ParticleRenderer::list_sprites(gpu::ComputePass& pass, const ParticleJob& job, std::uint32_t chunk) const {
    cull_.record(pass, job, chunk);
    pass.mark("expand and splat");
    expand_.record(pass, job, cull_.output());
    pass.mark("list and sort");
    order_.record(pass, job, cull_.output(), expand_.output());
    if (chunk == 0 && job.uniform.sorted_capacity > 0)
        sorter_.record(pass, listed().order, plan(), job.uniform.sorted_capacity);
}

void ParticleRenderer::simulate(gpu::Encoder& encoder, const Frame& frame) {
    if (simulate_.is_behind(frame)) step(encoder, frame, Stepping::PlaysThatShow);
}

void ParticleRenderer::step(gpu::Encoder& encoder, const Frame& frame, Stepping which) {
    const ParticleJob job = begin_job(SimulatePass::describe(frame, depth_map_.address(), which), frame, 0, 0);
    gpu::ComputePass pass(encoder, "simulate");
    cull_.record(pass, job, 0);
    simulate_.record(pass, job, cull_.output());
}

ListedLights ParticleRenderer::list_lights(gpu::Encoder& encoder, const Frame& frame) {
    const std::uint64_t lights = frame.emitters.workload()[Work::Lights];
    const ParticleJob job =
        begin_job({.flags = flag_if(true, ViewFlag::Lights) | flag_if(true, ViewFlag::Splat)}, frame, 0, lights);
    gpu::ComputePass pass(encoder, "cull particles");
    list_sprites(pass, job, 0);
    const ListedSprites list = listed();
    return {.records = &list.sprites,
            .order = &list.order,
            .count = &list.draw,
            .record_cells = kCells<SpriteData>,
            .count_word = kDrawnQuadsWord,
            .max_count = static_cast<std::uint32_t>(std::min<std::uint64_t>(lights, kMaxLights))};
}

ViewUniform ParticleRenderer::describe(const View& view, const Frame& frame, const ViewSettings& settings) {
    const Workload& workload = frame.emitters.workload();
    const TargetFormat& target = context_.target;
    const Viewport& viewport = view.viewport;
    ViewUniform uniform{.view = view.camera.view,
                        .projection = view.camera.projection,
                        .corner = vec2(viewport.x, viewport.y),
                        .size = vec2(viewport.width, viewport.height)};
    choose_rasterisers(uniform, context_, view.options.raster, workload);
    const bool writes_depth = workload.has(Work::WritesDepth) && target.depth != DepthFormat::NoDepth;
    const bool distorts = workload.has(Work::Distorting) && target.color_bindable;
    uniform.flags |= flag_if(view.options.cull, ViewFlag::Cull) | flag_if(context_.reads_depth, ViewFlag::Depth) |
                     flag_if(target.reversed_depth, ViewFlag::ReversedDepth) |
                     flag_if(view.options.color_space == ColorSpace::Display, ViewFlag::DisplaySpace) |
                     flag_if(settings.count_living, ViewFlag::Count) | flag_if(settings.lit, ViewFlag::Lit) |
                     flag_if(writes_depth, ViewFlag::OpaquePass) | flag_if(distorts, ViewFlag::SceneCopy) |
                     flag_if(writes_depth || workload.has(Work::Multiplied), ViewFlag::SortedFirst);
    if (view.options.collides && context_.reads_depth && workload.has(Work::DepthCollision)) {
        depth_map_.reserve(frame.pool);
        uniform.depth_map = depth_map_.address();
    }
    return uniform;
}

void ParticleRenderer::record(gpu::Encoder& encoder, const View& view, const Frame& frame,
                              const ViewSettings& settings) {
    const Workload& workload = frame.emitters.workload();
    ParticleJob job =
        begin_job(describe(view, frame, settings), frame, workload[Work::Sorted], workload[Work::Additive]);
    job.space = view.options.color_space;
    if (context_.reads_depth)
        job.depth =
            depths_.hold(context_.device, gpu::to_ref(view.depth_sampled != nullptr ? view.depth_sampled : view.depth));

    if (has(job.uniform, ViewFlag::Splat)) encoder.clear(expand_.output().light, light_bytes(job.uniform));
    if (has(job.uniform, ViewFlag::SceneCopy)) scene_copy_.record(encoder, view);
    for (std::uint32_t chunk = 0; chunk < job.chunks; ++chunk) {
        {
            gpu::ComputePass pass(encoder, "cull particles");
            if (chunk == 0 && job.uniform.depth_map != 0) depth_map_.record(pass, job);
            list_sprites(pass, job, chunk);
            if (has(job.uniform, ViewFlag::Tiles)) {
                pass.mark("blend tiles");
                tiles_.record(pass, job, listed(), expand_.output().light);
            }
        }
        draw_chunk(encoder, view, job, chunk);
    }
    if (view.options.cover_glow) {
        scene_copy_.record(encoder, view);
        glow_cover_.record(encoder, view, scene_copy_.output());
    }
}

void ParticleRenderer::draw_chunk(gpu::Encoder& encoder, const View& view, const ParticleJob& job,
                                  std::uint32_t chunk) const {
    const bool last = chunk + 1 == job.chunks;
    gpu::RenderPassDesc desc{.label = "draw particles",
                             .color = gpu::to_ref(view.color),
                             .depth = gpu::to_ref(view.depth),
                             .viewport = view.viewport};
    if (chunk == 0 && has(job.uniform, ViewFlag::OpaquePass)) {
        gpu::RenderPassDesc writing = desc;
        writing.writes_depth = true;
        gpu::RenderPass pass(encoder, writing);
        quads_.record_opaque(pass, job, listed(), scene_copy_.output());
    }
    desc.resolve = last ? gpu::to_ref(view.resolve) : nullptr;
    gpu::RenderPass pass(encoder, desc);
    quads_.record(pass, job, listed(), scene_copy_.output(), chunk);
    if (last && has(job.uniform, ViewFlag::Splat)) composite_.record(pass, job, expand_.output().light);
}

std::vector<DumpData> ParticleRenderer::dump(const Frame& frame) {
    const Workload& workload = frame.emitters.workload();
    if (workload.empty()) return {};
    if (simulate_.is_behind(frame)) {
        gpu::Encoder encoder(context_.device);
        simulate(encoder, frame);
        encoder.submit();
    }
    const ParticleJob job = begin_job({.flags = flag_if(true, ViewFlag::Dump)}, frame, 0,
                                      workload[Work::Sorted] + workload[Work::Additive]);

    // The draw's arguments are copied after the list, to say how much of it is real.
    const std::size_t capacity = std::size_t{job.batches} * kBatchSize;
    gpu::Readback readback(context_.device, "dump", (capacity + 1) * sizeof(DumpData));
    const ListedSprites list = listed();
    std::vector<DumpData> particles;
    for (std::uint32_t chunk = 0; chunk < job.chunks; ++chunk) {
        gpu::Encoder encoder(context_.device);
        {
            gpu::ComputePass pass(encoder, "dump");
            list_sprites(pass, job, chunk);
        }
        encoder.copy(list.sprites, readback.buffer(), capacity * sizeof(DumpData));
        encoder.copy(list.draw, readback.buffer(), list.draw.bytes(), capacity * sizeof(DumpData));
        encoder.submit();

        const std::size_t first = particles.size();
        particles.resize(first + capacity + 1);
        readback.read_now(std::as_writable_bytes(std::span(particles).subspan(first)));
        particles.resize(
            first + std::bit_cast<std::array<std::uint32_t, sizeof(DumpData) / 4>>(particles.back())[kDrawnQuadsWord]);
    }
    return particles;
}

}  // namespace brazier
