// A world's life, its assets and its frames. world_plays.cpp has the calls on plays.
#include <algorithm>

#include "core/text.h"
#include "effect/assemble.h"
#include "effect/surface.h"
#include "io/load.h"
#include "world/arguments.h"
#include "world/world_impl.h"

namespace brazier {
namespace {

/// Sprites and instances name records in 23 bits.
constexpr std::uint32_t kMostHeapCells = 1U << 23U;

}  // namespace

World::Impl::Impl(WGPUDevice host_device, const WorldOptions& options)
    : target(checked_target(options.target)),
      device(host_device),
      scatterer(device),
      heap(scatterer, "effects, plays and scenery", kMostHeapCells, gpu::Usage::Storage),
      atlas(device),
      budgets(options.particle_budget, ParticleRenderer::most_sorted(device)),
      renderer(device, heap, atlas, target, options.adapter),
      plays(heap, budgets) {
    if (options.measure) meter.emplace(device);
}

const LoadedEffect& World::Impl::effect(Effect handle) const {
    const auto* loaded = effects.find(handle.id);
    if (loaded == nullptr) fail(ErrorCode::StaleHandle, "the effect is null, or has been unloaded");
    return **loaded;
}

Effect World::Impl::add_effect(CompiledEffect compiled) {
    auto loaded = std::make_unique<LoadedEffect>(std::move(compiled), heap, atlas, budgets);
    const Effect handle{effects.acquire()};
    *effects.find(handle.id) = std::move(loaded);
    heap.flush();
    return handle;
}

World::World(WGPUDevice device, const WorldOptions& options) : impl_(std::make_unique<Impl>(device, options)) {}

World::~World() = default;

Effect World::load(std::string_view input) { return impl_->add_effect(load_effect(input)); }

Effect World::load_text(std::string_view text, std::string_view path) {
    return impl_->add_effect(load_effect_text(text, path));
}

void World::reload(Effect effect, std::string_view input) {
    Impl& world = *impl_;
    const CompiledEffect& old = world.effect(effect).compiled;
    auto loaded = std::make_unique<LoadedEffect>(load_effect(input), world.heap, world.atlas, world.budgets);
    std::exception_ptr out_of_room;
    for (const std::uint64_t id : world.plays.ids()) {
        if (world.plays.setup(id).effect != effect) continue;
        try {
            world.plays.rebind(id, *loaded, carried_over(world.plays.parameters(id), old, loaded->compiled));
        } catch (const Error&) {
            // No play may be left pointing at the form that goes.
            world.plays.stop(id);
            out_of_room = std::current_exception();
        }
    }
    *world.effects.find(effect.id) = std::move(loaded);
    world.heap.flush();
    if (out_of_room) std::rethrow_exception(out_of_room);
}

void World::unload(Effect effect) {
    static_cast<void>(impl_->effect(effect));
    for (const std::uint64_t id : impl_->plays.ids()) {
        if (impl_->plays.setup(id).effect == effect) impl_->plays.stop(id);
    }
    impl_->effects.release(effect.id);
}

const EffectInfo& World::info(Effect effect) const { return impl_->effect(effect).compiled.info; }

Mesh World::add_mesh(const MeshData& data) {
    auto block = std::make_shared<const gpu::Block>(impl_->heap, assemble(make_surface(data.positions, data.indices)));
    const Mesh handle{impl_->meshes.acquire()};
    *impl_->meshes.find(handle.id) = std::move(block);
    impl_->heap.flush();
    return handle;
}

void World::remove_mesh(Mesh mesh) {
    if (impl_->meshes.find(mesh.id) == nullptr) fail(ErrorCode::StaleHandle, "the mesh is null, or has been removed");
    impl_->meshes.release(mesh.id);
}

void World::set_budget(std::string_view group, std::uint32_t particles) { impl_->budgets.set_limit(group, particles); }

void World::set_time_scale(float scale) { impl_->time_scale = checked_number(scale, "the time scale", 0, kFastest); }

void World::update(double seconds) {
    Impl& world = *impl_;
    const double step = checked_number(checked_number(seconds, "a time step", 0, kLatestSeconds) * world.time_scale,
                                       "a scaled time step", 0, kLatestSeconds);
    if (world.meter) world.meter->close_frame(world.renderer.plan());
    world.device.counters() = {};
    world.renderer.begin_frame();
    world.clock.advance(step);
    world.plays.advance(world.clock.now());
}

void World::draw(WGPUCommandEncoder encoder, const View& view) {
    Impl& world = *impl_;
    if (view.viewport.width == 0 || view.viewport.height == 0) return;
    if (encoder == nullptr) fail(ErrorCode::BadArgument, "the encoder is null");
    check_view(view, world.target, world.device.limits().texture_size);

    gpu::Encoder commands(world.device, encoder);
    ParticleRenderer::Frame frame = world.frame();
    if (frame.workload.sorted + frame.workload.additive == 0) {
        // The host counts on a resolve whether or not there was anything to draw.
        if (view.resolve != nullptr)
            commands.empty_pass(
                {.label = "resolve", .color = gpu::to_ref(view.color), .resolve = gpu::to_ref(view.resolve)});
        if (world.meter) world.meter->skip_view();
        return;
    }
    if (world.meter) {
        frame.count_living = true;
        frame.timestamps = world.meter->time_view();
    }
    world.heap.flush();
    world.renderer.record(commands, view, frame);
}

Statistics World::statistics() const {
    const gpu::Counters& counters = impl_->device.counters();
    const Meter::Reading reading = impl_->meter ? impl_->meter->reading() : Meter::Reading{};
    return {.plays = impl_->plays.size(),
            .dropped = impl_->budgets.dropped(),
            .gpu_bytes = impl_->device.held_bytes(),
            .draw_calls = counters.draws,
            .dispatches = counters.dispatches,
            .upload_bytes = counters.upload_bytes,
            .pipelines_created = counters.pipelines,
            .gpu_resources_created = counters.resources,
            .particles = reading.particles,
            .gpu_ms = reading.gpu_ms};
}

void World::wait() {
    if (impl_->meter) {
        impl_->meter->wait(impl_->renderer.plan());
    } else {
        impl_->device.backend().wait();
    }
}

std::vector<Particle> World::read_particles() {
    Impl& world = *impl_;
    wait();  // A dump reuses the buffers that hold the last view's count.
    world.heap.flush();
    std::vector<Particle> particles;
    for (const DumpData& found : world.renderer.dump(world.frame())) {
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
