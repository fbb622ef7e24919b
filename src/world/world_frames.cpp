// The calls of World that make a frame, in the order of its passes, and those that report on one.
#include <algorithm>

#include "core/text.h"
#include "world/arguments.h"
#include "world/scenery_impl.h"

namespace brazier {

void World::set_time_scale(float scale) { impl_->time_scale = checked_number(scale, "the time scale", 0, kFastest); }

double World::time() const { return to_seconds(impl_->clock.now()); }

void World::update(double seconds) {
    Impl& world = *impl_;
    const double step = checked_number(checked_number(seconds, "a time step", 0, kLatestSeconds) * world.time_scale,
                                       "a scaled time step", 0, kLatestSeconds);
    if (world.host.log && world.budgets.dropped() > 0 && !std::exchange(world.budget_reported, true))
        world.host.log(
            concat("budgets withhold ", world.budgets.dropped(), " particles; inspect the world to see which"));
    world.device.probe();
    if (world.meter) world.meter->close_frame();
    world.reports->exchange();
    world.device.counters() = {};
    world.give_back_memory();
    world.renderer->begin_frame();
    world.clock.advance(step);
    world.plays.advance(world.clock.now());
    if (world.scenery) world.scenery->impl_->instances.advance(world.clock.now());
}

std::uint32_t World::Impl::prepare_view(gpu::Encoder& commands, const View& view, bool has_scenery) {
    if (has_scenery) scenery->impl_->instances.batches().plan();
    heap.flush();
    const ParticleRenderer::Frame particles = frame();
    if (renderer->must_simulate(particles)) renderer->simulate(commands, particles);
    const bool shows_light =
        view.options.lights && (has_scenery || (view.options.effects && particles.workload.has(Load::Lit)));
    if (!shows_light || (lighting.lights().size() == 0 && !particles.workload.has(Load::Lights))) return 0;

    ListedLights listed;
    if (particles.workload.has(Load::Lights)) listed = renderer->list_lights(commands, particles);
    Clusters& clusters = lighting.clusters();
    if (meter && meter->watch(Meter::kFullClusters, clusters.tally(), 0))
        commands.clear(clusters.tally(), clusters.tally().bytes());
    return clusters.record(commands, view.camera, clock.now(), listed);
}

void World::draw(WGPUCommandEncoder encoder, const View& view) {
    Impl& world = *impl_;
    if (view.viewport.width == 0 || view.viewport.height == 0) return;
    if (encoder == nullptr) fail(ErrorCode::BadArgument, "the encoder is null");
    check_view(view, world.target, world.device.limits().texture_size);
    if (!world.device.probe()) return;

    gpu::Encoder commands(world.device, encoder);
    const bool has_effects = view.options.effects && !world.plays.sources().workload().empty();
    const bool has_scenery = view.options.scenery && world.scenery && world.scenery->impl_->renderer->has_work();
    if (world.meter) world.meter->note_view();
    const std::uint32_t lights = world.prepare_view(commands, view, has_scenery);

    if (has_scenery) {
        SceneryRenderer& renderer = *world.scenery->impl_->renderer;
        renderer.record(
            commands, view,
            {.now = world.clock.now(),
             .resolve = !has_effects,
             .lights = lights,
             .first_counted = world.meter && world.meter->watch(Meter::kInstancesDrawn, renderer.tally(), 1)});
    }
    if (has_effects) {
        ParticleRenderer::Frame frame = world.frame();
        frame.lit = lights > 0;
        frame.count_living = world.meter != nullptr;
        if (world.meter) {
            world.meter->watch(Meter::kParticles, world.renderer->plan(), ParticleRenderer::kLivingWord);
            world.meter->watch(Meter::kParticleLights, world.renderer->plan(), ParticleRenderer::kLightsWord);
        }
        world.renderer->record(commands, view, frame);
    }
    // The host counts on a resolve whether or not there was anything to draw.
    if (!has_scenery && !has_effects && view.resolve != nullptr)
        commands.empty_pass(
            {.label = "resolve", .color = gpu::to_ref(view.color), .resolve = gpu::to_ref(view.resolve)});
}

std::span<const ParticleEvent> World::events() const { return impl_->reports->events(); }

Statistics World::statistics() const {
    const gpu::Counters& counters = impl_->device.counters();
    const Meter::Reading nothing;
    const Meter::Reading& reading = impl_->meter ? impl_->meter->reading() : nothing;
    const Scenery::Impl* scenery = impl_->scenery ? impl_->scenery->impl_.get() : nullptr;
    return {.plays = impl_->plays.size(),
            .instances = scenery != nullptr ? scenery->instances.size() : 0,
            .lights = impl_->lighting.lights().size(),
            .dropped = impl_->budgets.dropped(),
            .events_dropped = impl_->reports->dropped(),
            .gpu_bytes = impl_->device.held_bytes(),
            .draw_calls = counters.draws,
            .dispatches = counters.dispatches,
            .upload_bytes = counters.upload_bytes,
            .pipelines_created = counters.pipelines,
            .gpu_resources_created = counters.resources,
            .particles = reading.tallies[Meter::kParticles],
            .particle_lights = reading.tallies[Meter::kParticleLights],
            .instances_drawn = reading.tallies[Meter::kInstancesDrawn],
            .full_clusters = reading.tallies[Meter::kFullClusters],
            .gpu_ms = reading.gpu_ms};
}

void World::wait() {
    impl_->device.probe();
    if (impl_->meter) {
        impl_->meter->wait();
    } else {
        impl_->device.backend().wait();
    }
}

std::vector<Particle> World::read_particles() {
    Impl& world = *impl_;
    wait();  // A dump reuses the buffers that hold the last view's count.
    world.heap.flush();
    std::vector<Particle> particles;
    for (const DumpData& found : world.renderer->dump(world.frame())) {
        const Sources::Source& source = world.plays.sources()[found.source];
        particles.push_back({.play = {source.play},
                             .emitter = source.loaded->stream->emitter,
                             .id = found.key,
                             .position = to_public(found.position),
                             .size = to_public(found.size),
                             .size_in_pixels = has(source.loaded->stream->record, StreamFlag::PixelSize),
                             .color = to_color(found.color),
                             .rotation = found.rotation * 360,
                             .frame = found.frame,
                             .age = found.age,
                             .life = found.life});
    }
    const auto order = [](const Particle& p) {
        return std::tuple(SlotMap<int>::slot_of(p.play.id), p.emitter, -p.age, p.id);
    };
    std::ranges::sort(particles, {}, order);
    return particles;
}

}  // namespace brazier
