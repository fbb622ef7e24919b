#include "render/webgpu/webgpu_renderer.h"

#include "gpu/driver_faults.h"
#include "render/cpu/presence.h"
#include "render/webgpu/computed_particles.h"
#include "render/webgpu/early_particles.h"
#include "render/webgpu/listed_particles.h"

namespace brazier {

WebGpuRenderer::WebGpuRenderer(WGPUDevice device, std::string_view adapter, const RendererOptions& options)
    : options_(options),
      device_(device, options.byte_budget),
      stores_(device_),
      lighting_(device_, stores_.heap, options.scenery.lights_per_cluster),
      user_shaders_(device_, options.functions),
      particle_context_{.device = device_,
                        .stores = stores_,
                        .lighting = lighting_,
                        .user_shaders = user_shaders_,
                        .target = options.target,
                        .tuning = tuning_,
                        .waits_for_pipelines = options.waits_for_pipelines,
                        .draws_in_parts = gpu::is_lost_in_long_passes(adapter)},
      profiler_(options.measure ? std::make_unique<GpuProfiler>(device_) : nullptr) {
    const std::uint32_t setup = setup_of(adapter, options.target);
    was_given_tuning_ = options.tuning && (options.tuning->setup == 0 || options.tuning->setup == setup);
    if (was_given_tuning_) tuning_ = *options.tuning;
    if (options.backend == Backend::Cpu) {
        cpu::require_presence();
        particles_ = std::make_unique<ListedParticles>(particle_context_, options);
        return;
    }
    auto computed = std::make_unique<ComputedParticles>(particle_context_, options, profiler_.get());
    must_tune_ = !was_given_tuning_ && device_.spare_bytes() >= 2 * RasterProbe::kBytes;
    if (must_tune_) tuner_ = std::make_unique<Tuner>(particle_context_, computed->rasterisers(), tuning_, setup);
    particles_ = std::move(computed);
    // The host's functions may fail in any pipeline, and it must hear of that at once.
    has_stand_in_ = cpu::is_present() && !options.waits_for_pipelines && options.functions.text().empty();
    if (has_stand_in_)
        particles_ = std::make_unique<EarlyParticles>(std::move(particles_),
                                                      std::make_unique<ListedParticles>(particle_context_, options));
}

std::optional<Tuning> WebGpuRenderer::tuning() const {
    return was_given_tuning_ || tuning_.setup != 0 ? std::optional(tuning_) : std::nullopt;
}

Capacity WebGpuRenderer::capacity() const {
    return {.buffer_bytes = device_.limits().storage_bytes,
            .atlas_side = device_.limits().texture_size,
            .target_side = device_.limits().texture_size};
}

MirrorBuffer& WebGpuRenderer::mirror(Store store) {
    if (store == Store::Heap) return stores_.heap;
    if (store == Store::Geometry) return stores_.geometry;
    if (!stores_.instances)
        stores_.instances = std::make_unique<MirrorBuffer>(device_, stores_.scatter, store, gpu::Usage::Storage);
    return *stores_.instances;
}

void WebGpuRenderer::resize(Store store, std::uint32_t cells) {
    if (store == Store::Pool) {
        particles_->resize_pool(cells);
    } else if (store == Store::Instances && cells == 0) {
        scenery_.reset();
        stores_.instances.reset();
    } else {
        mirror(store).resize(cells);
    }
}

void WebGpuRenderer::prepare(const RenderFeatures& features) {
    if (features.scenery && !scenery_)
        scenery_ =
            std::make_unique<SceneryRenderer>(device_, stores_, lighting_, options_.target, options_.scenery, tuning_);
    if (features.shadows) scenery_->reserve_shadows();
    if (features.extended_scenery) scenery_->extend();
    const bool needs_all = (features.general_particles && !has_stand_in_) || !options_.functions.text().empty();
    const bool builds_ahead = !builds_on_first_use();
    if (builds_ahead) device_.build_pipelines(needs_all ? gpu::Need::Later : gpu::Need::AtOnce);
    // First, since threads that compile would slow a device that draws on the CPU.
    if (std::exchange(must_tune_, false)) device_.commands().run(*tuner_);
    if (builds_ahead) device_.build_the_rest();
}

bool WebGpuRenderer::builds_on_first_use() const {
    return options_.waits_for_pipelines && options_.functions.text().empty() && device_.prefers_first_use();
}

void WebGpuRenderer::begin_frame() {
    if (profiler_) profiler_->close_frame();
    stores_.overload.begin_frame();
    device_.begin_frame();
    particles_->begin_frame();
    if (scenery_) scenery_->begin_frame();
}

void WebGpuRenderer::upload(Atlas& atlas) {
    if (atlas.changes().empty()) return;
    particles_->upload(atlas);
    stores_.atlas.upload(atlas);
}

void WebGpuRenderer::upload(const Frame& frame) {
    upload(frame.atlas);
    upload(frame.heap);
    upload(frame.geometry);
    if (frame.scenery) upload(frame.scenery->records);
    lighting_.upload(frame.lights);
}

std::uint32_t WebGpuRenderer::bin_lights(gpu::Encoder& encoder, const View& view, const Frame& frame) {
    const Workload& workload = frame.emitters.workload();
    const bool shows_light =
        view.options.lights && (frame.scenery || (view.options.effects && workload.has(Work::Lit)));
    if (!shows_light || (frame.lights.size() == 0 && !workload.has(Work::Lights))) return 0;

    const ListedLights listed = workload.has(Work::Lights) ? particles_->list_lights(encoder, frame) : ListedLights{};
    ClusterPass& clusters = lighting_.clusters();
    if (profiler_ && profiler_->watch(GpuProfiler::kFullClusters, clusters.tally(), 0))
        encoder.clear(clusters.tally(), clusters.tally().bytes());
    return clusters.record(encoder, view.camera, frame, listed);
}

void WebGpuRenderer::draw(WGPUCommandEncoder encoder, const View& view, const Frame& frame) {
    gpu::Encoder commands(device_, encoder);
    const bool has_effects = view.options.effects && !frame.emitters.workload().empty();
    if (profiler_) profiler_->note_view();
    stores_.overload.note_view();
    upload(frame);
    particles_->simulate(commands, frame);
    const std::uint32_t lights = bin_lights(commands, view, frame);

    if (view.clear && !frame.scenery) {
        commands.empty_pass({.label = "clear",
                             .color = gpu::to_ref(view.color),
                             .depth = gpu::to_ref(view.depth),
                             .clear_color = true,
                             .clear_depth = gpu::far_depth(options_.target)});
    }
    if (frame.scenery) {
        const bool first_counted = profiler_ && profiler_->watch(GpuProfiler::kInstancesDrawn, scenery_->tally(), 1);
        scenery_->record(commands, view, frame,
                         {.resolve = !has_effects, .lights = lights, .first_counted = first_counted});
    }
    if (has_effects) {
        const auto [layers, shadows] = scenery_ ? scenery_->traces_for(view) : SceneryRenderer::Traces{};
        particles_->record(
            commands, view, frame,
            {.count_living = profiler_ != nullptr, .lit = lights > 0, .layers = layers, .shadows = shadows});
    }
    // The host counts on a resolve whether or not there was anything to draw.
    if (!frame.scenery && !has_effects && view.resolve != nullptr)
        commands.empty_pass(
            {.label = "resolve", .color = gpu::to_ref(view.color), .resolve = gpu::to_ref(view.resolve)});
}

Statistics WebGpuRenderer::statistics() const {
    const gpu::Counters& counters = device_.counters();
    Statistics statistics;
    statistics.gpu_bytes = device_.held_bytes();
    statistics.draw_calls = counters.draws;
    statistics.dispatches = counters.dispatches;
    statistics.upload_bytes = counters.upload_bytes;
    statistics.pipelines_created = counters.pipelines;
    statistics.gpu_resources_created = counters.resources;
    statistics.sprite_resolution = 1 / static_cast<float>(overload().sprite_scale);
    statistics.dropped = overload().dropped + overload().skipped_births;
    statistics.is_compiling = !particles_->is_built() && !builds_on_first_use();
    particles_->amend(statistics);
    if (!profiler_) return statistics;
    const GpuProfiler::Reading& reading = profiler_->reading();
    statistics.instances_drawn = reading.tallies[GpuProfiler::kInstancesDrawn];
    statistics.full_clusters = reading.tallies[GpuProfiler::kFullClusters];
    statistics.gpu_ms = reading.gpu_ms;
    return statistics;
}

Overload WebGpuRenderer::overload() const {
    Overload overload = stores_.overload.reading();
    overload.dropped += particles_->overload().dropped;
    overload.skipped_births = particles_->overload().skipped_births;
    return overload;
}

std::vector<PassReport> WebGpuRenderer::passes() const {
    std::vector<PassReport> reports;
    if (!profiler_) return reports;
    for (const auto& [label, ms] : profiler_->reading().passes)
        reports.push_back({.name = std::string(label), .gpu_ms = ms});
    return reports;
}

void WebGpuRenderer::wait() {
    if (profiler_) profiler_->wait();
    stores_.overload.wait();
}

std::vector<Particle> WebGpuRenderer::read_particles(const Frame& frame, std::optional<std::uint32_t> first_emitter) {
    wait();  // A dump reuses the buffers that hold the last view's count.
    return particles_->read_particles(frame, first_emitter);
}

}  // namespace brazier
