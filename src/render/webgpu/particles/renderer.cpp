#include "render/webgpu/particles/renderer.h"

#include <algorithm>

#include "gpu/readback.h"

namespace brazier {
namespace {

/// Measured on an H100.
constexpr float kWidestSplatBesideTiles = 24;
/// In one frame, for one particle, and for all as if they were plain. Past them, steps lengthen.
constexpr std::uint64_t kMaxSteps = 1200, kMaxStepsInAll = 1U << 28U, kMinSteps = 8;
constexpr std::uint32_t kDrawnQuadsWord = 5;

}  // namespace

void ParticleRenderer::choose_rasterisers(ViewUniform& uniform, Raster raster, const Workload& workload) const {
    const std::uint64_t additive = workload[Work::Additive];
    const auto fits = [this](std::uint64_t bytes) { return bytes <= device_.limits().storage_bytes; };
    if (raster == Raster::Quads || (target_.depth != DepthFormat::NoDepth && !reads_depth_) ||
        !fits(light_bytes(uniform)))
        return;

    // A tile has one sample a pixel, and so would blend over the whole of an edge. Nor does it clamp after each sprite,
    // as a target of fractions would.
    const bool suits_tiles = target_.samples == 1 && target_.color == ColorFormat::Rgba16Float;
    ViewUniform tiled = uniform;
    tiled.flags |= flag_if(true, ViewFlag::Tiles);
    size_lists(tiled, workload[Work::Sorted], additive);
    float width = raster == Raster::Compute ? static_cast<float>(kWidestSplat) : profile_.splat_pixels;
    if ((raster == Raster::Compute || profile_.shades_in_compute) && suits_tiles && !workload.has(Work::QuadsOnly) &&
        fits(light_bytes(tiled)) && fits(tile_mask_bytes(tiled))) {
        uniform.flags = tiled.flags;
        width = kWidestSplatBesideTiles;
    }
    // Even where quads always win, splatting what overflows their list keeps it to one draw.
    if (additive >= (raster == Raster::Compute ? 1 : profile_.fewest_splats))
        uniform.splat_area = std::max(width * width, additive > kMaxAdditiveQuads ? 1.0F : 0.0F);
    uniform.flags |= flag_if(uniform.splat_area > 0 || has(uniform, ViewFlag::Tiles), ViewFlag::Splat);
}

void ParticleRenderer::size_lists(ViewUniform& uniform, std::uint64_t sorted, std::uint64_t additive) const {
    uniform.sorted_capacity = static_cast<std::uint32_t>(std::min<std::uint64_t>(sorted, max_sorted(device_)));
    uniform.additive_capacity = std::min(ceil_div(additive, kBatchSize), kMaxAdditiveQuads / kBatchSize) * kBatchSize;
}

ParticleRenderer::Job ParticleRenderer::prepare(ViewUniform uniform, const Frame& frame, std::uint64_t sorted,
                                                std::uint64_t additive, gpu::Ref depth, ColorSpace space) {
    const std::uint32_t additive_batches = ceil_div(additive, kBatchSize);
    uniform.now = frame.now;
    uniform.sources = frame.emitters.workload().table;
    uniform.source_count = frame.emitters.workload().emitters;
    size_lists(uniform, sorted, additive);

    const bool chunked = !has(uniform, ViewFlag::Splat) && additive > 0;
    Job job{
        .uniform = uniform,
        .slot = next_slot_++ % (kRunsPerView * gpu::kViewSlots),
        .chunks = chunked ? ceil_div(additive, uniform.additive_capacity) : 1,
        .batches = ceil_div(sorted, kBatchSize) + (chunked ? uniform.additive_capacity / kBatchSize : additive_batches),
        .expand = uniform.splat_area > 0 ? &splat_sprites_ : &list_sprites_};
    if (frame.emitters.workload().has(Work::GeneralKernel)) job.expand = &expand_any_;
    if (has(uniform, ViewFlag::SortedFirst) && additive > 0) ++job.chunks;
    reserve(uniform, job.batches);
    job.bindings = &bindings_for(depth, space);
    device_.write(uniforms_, std::uint64_t{job.slot} * gpu::kUniformSlotBytes, std::span(&uniform, 1));
    return job;
}

void ParticleRenderer::plan(gpu::ComputePass& pass, const Job& job, std::uint32_t chunk) const {
    if (chunk == 0) pass.dispatch(job.program(cull_, cull_group_), ceil_div(job.uniform.source_count, kSpanSize));
    pass.dispatch(job.program(plan_chunk_, cull_group_), 1);
}

void ParticleRenderer::expand(gpu::ComputePass& pass, const Job& job, std::uint32_t chunk) const {
    plan(pass, job, chunk);
    pass.mark("expand and splat");
    pass.dispatch_indirect(job.program(*job.expand, job.bindings->expand), workgroups_);
    pass.mark("list and sort");
    pass.dispatch(job.program(list_quads_, order_group_), ceil_div(job.batches, kSpanSize));
    if (chunk == 0 && job.uniform.sorted_capacity > 0) sorter_.record(pass, job.uniform.sorted_capacity);
}

void ParticleRenderer::blend_tiles(gpu::ComputePass& pass, const Job& job) const {
    const ViewUniform& view = job.uniform;
    pass.mark("blend tiles");
    pass.dispatch(job.program(mark_tiles_, job.bindings->tiles),
                  ceil_div(view.sorted_capacity + view.additive_capacity, kSpanSize));
    pass.dispatch(job.program(blend_tiles_, job.bindings->tiles), tiles_along(view.size.x) * tiles_along(view.size.y));
}

bool ParticleRenderer::must_simulate(const Frame& frame) const {
    return frame.emitters.workload().has(Work::Simulated) &&
           (frame.now != simulated_at_ || stores_.gpu.heap.revision() != simulated_revision_);
}

void ParticleRenderer::simulate(gpu::Encoder& encoder, const Frame& frame) {
    const Workload& workload = frame.emitters.workload();
    // Nothing is listed, so as with splats there is one chunk.
    const Job job = prepare({.flags = flag_if(true, ViewFlag::Simulate) | flag_if(true, ViewFlag::Splat),
                             .wind = frame.wind,
                             .max_steps = static_cast<std::uint32_t>(
                                 std::clamp(kMaxStepsInAll / workload.step_effort, kMinSteps, kMaxSteps)),
                             .before = simulated_at_,
                             .depth_map = depth_map_.address()},
                            frame, 0, 0);
    simulated_at_ = frame.now;
    simulated_revision_ = stores_.gpu.heap.revision();
    if (workload.has(Work::Reporting)) stores_.reports.expect();

    gpu::ComputePass pass(encoder, "simulate");
    plan(pass, job, 0);
    gpu::Program program = job.program(simulate_, simulate_group_);
    for (std::uint32_t generation = 0; generation < kMaxGenerations; ++generation) {
        program.second_slot = generation;
        if (workload.has(static_cast<Work>(static_cast<std::uint32_t>(Work::Simulated) + generation)))
            pass.dispatch_indirect(program, workgroups_);
    }
}

ListedLights ParticleRenderer::list_lights(gpu::Encoder& encoder, const Frame& frame) {
    const Job job = prepare({.flags = flag_if(true, ViewFlag::Lights) | flag_if(true, ViewFlag::Splat)}, frame, 0,
                            frame.emitters.workload()[Work::Lights]);
    gpu::ComputePass pass(encoder, "cull particles");
    expand(pass, job, 0);
    return {.records = &sprites_,
            .order = &order_,
            .count = &draw_,
            .generation = generation_ + 1,
            .record_cells = kCells<SpriteData>,
            .count_word = kDrawnQuadsWord,
            .most = static_cast<std::uint32_t>(
                std::min<std::uint64_t>(frame.emitters.workload()[Work::Lights], kMaxLights))};
}

ViewUniform ParticleRenderer::describe(const View& view, const Frame& frame, const ViewSettings& settings) {
    const Workload& workload = frame.emitters.workload();
    const Viewport& viewport = view.viewport;
    ViewUniform uniform{.view = view.camera.view,
                        .projection = view.camera.projection,
                        .corner = vec2(viewport.x, viewport.y),
                        .size = vec2(viewport.width, viewport.height)};
    choose_rasterisers(uniform, view.options.raster, workload);
    const bool writes_depth = workload.has(Work::WritesDepth) && target_.depth != DepthFormat::NoDepth;
    const bool distorts = workload.has(Work::Distorting) && target_.color_bindable;
    uniform.flags |= flag_if(view.options.cull, ViewFlag::Cull) | flag_if(reads_depth_, ViewFlag::Depth) |
                     flag_if(target_.reversed_depth, ViewFlag::ReversedDepth) |
                     flag_if(view.options.color_space == ColorSpace::Display, ViewFlag::DisplaySpace) |
                     flag_if(settings.count_living, ViewFlag::Count) | flag_if(settings.lit, ViewFlag::Lit) |
                     flag_if(writes_depth, ViewFlag::OpaquePass) | flag_if(distorts, ViewFlag::SceneCopy) |
                     flag_if(writes_depth || workload.has(Work::Multiplied), ViewFlag::SortedFirst);

    if (distorts && scene_copy_.reserve(viewport)) view_bindings_.clear();
    if (view.options.collides && reads_depth_ && workload.has(Work::DepthCollision)) {
        if (depth_map_.address() == 0)
            depth_map_ = Block(frame.pool, kDepthMapHeaderCells + (kDepthMapWidth * kDepthMapHeight / 4));
        uniform.depth_map = depth_map_.address();
    }
    return uniform;
}

void ParticleRenderer::draw_chunk(gpu::Encoder& encoder, const View& view, const Frame& frame, const Job& job,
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
        pass.set_indices(indices_, gpu::IndexSize::Short);
        pass.draw_indexed_indirect(job.program(opaque_, job.bindings->opaque), draw_);
    }
    desc.resolve = last ? gpu::to_ref(view.resolve) : nullptr;
    gpu::RenderPass pass(encoder, desc);
    pass.set_indices(indices_, gpu::IndexSize::Short);
    if (chunk == 0 && frame.emitters.workload().has(Work::Multiplied))
        pass.draw_indexed_indirect(job.program(multiplied_, job.bindings->quads), draw_);
    if (!has(job.uniform, ViewFlag::Tiles))
        pass.draw_indexed_indirect(
            job.program(frame.emitters.workload().has(Work::FullShading) ? blended_ : plain_quads_,
                        job.bindings->quads),
            draw_);
    if (last && has(job.uniform, ViewFlag::Splat)) pass.draw_full_screen(job.program(composite_, composite_group_));
}

void ParticleRenderer::record(gpu::Encoder& encoder, const View& view, const Frame& frame,
                              const ViewSettings& settings) {
    const gpu::Ref depth = gpu::to_ref(view.depth_sampled != nullptr ? view.depth_sampled : view.depth);
    const Job job =
        prepare(describe(view, frame, settings), frame, frame.emitters.workload()[Work::Sorted],
                frame.emitters.workload()[Work::Additive], reads_depth_ ? depth : nullptr, view.options.color_space);
    if (has(job.uniform, ViewFlag::Splat)) encoder.clear(light_, light_bytes(job.uniform));
    if (has(job.uniform, ViewFlag::SceneCopy)) scene_copy_.record(encoder, view);
    for (std::uint32_t chunk = 0; chunk < job.chunks; ++chunk) {
        {
            gpu::ComputePass pass(encoder, "cull particles");
            if (chunk == 0 && job.uniform.depth_map != 0)
                pass.dispatch(job.program(keep_depth_, job.bindings->expand),
                              kDepthMapWidth * kDepthMapHeight / 4 / kBatchSize);
            expand(pass, job, chunk);
            if (has(job.uniform, ViewFlag::Tiles)) blend_tiles(pass, job);
        }
        draw_chunk(encoder, view, frame, job, chunk);
    }
    if (!view.options.cover_glow) return;
    if (scene_copy_.reserve(view.viewport)) view_bindings_.clear();
    scene_copy_.record(encoder, view);
    scene_copy_.cover_glow(encoder, view);
}

std::vector<DumpData> ParticleRenderer::dump(const Frame& frame) {
    if (frame.emitters.workload().empty()) return {};
    if (must_simulate(frame)) {
        gpu::Encoder encoder(device_);
        simulate(encoder, frame);
        encoder.submit();
    }
    const Job job = prepare({.flags = flag_if(true, ViewFlag::Dump)}, frame, 0,
                            frame.emitters.workload()[Work::Sorted] + frame.emitters.workload()[Work::Additive]);

    // The draw's arguments go after the list, to say how much of it is real.
    const std::size_t listed = std::size_t{job.batches} * kBatchSize;
    gpu::Readback readback(device_, "dump", (listed + 1) * sizeof(DumpData));
    std::vector<DumpData> particles;
    for (std::uint32_t chunk = 0; chunk < job.chunks; ++chunk) {
        gpu::Encoder encoder(device_);
        {
            gpu::ComputePass pass(encoder, "dump");
            expand(pass, job, chunk);
        }
        encoder.copy(sprites_, readback.buffer(), listed * sizeof(DumpData));
        encoder.copy(draw_, readback.buffer(), draw_.bytes(), listed * sizeof(DumpData));
        encoder.submit();

        const std::size_t first = particles.size();
        particles.resize(first + listed + 1);
        readback.read_now(std::as_writable_bytes(std::span(particles).subspan(first)));
        particles.resize(
            first + std::bit_cast<std::array<std::uint32_t, sizeof(DumpData) / 4>>(particles.back())[kDrawnQuadsWord]);
    }
    return particles;
}

}  // namespace brazier
