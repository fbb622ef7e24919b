// The facade: each call checks its arguments, and hands the work to the runtime or the renderer.
#include "brazier/world.hpp"

#include <algorithm>

#include "core/text.h"
#include "formats/load/load.h"
#include "mesh/checks.h"
#include "world/default_factory.h"
#include "world/scenery_arguments.h"
#include "world/stand_ins.h"
#include "world/world_state.h"

namespace brazier {
namespace {

template <class Action>
bool if_running(const Plays& plays, Play play, Action action) {
    if (!plays.running(play.id)) return false;
    action();
    return true;
}

std::optional<Vec3> on_each_axis(std::optional<float> scale) {
    return scale ? std::optional(to_public(vec3(checked_scale(*scale)))) : std::nullopt;
}

std::vector<Particle> in_order(std::vector<Particle> particles) {
    std::ranges::sort(particles, {}, [](const Particle& particle) {
        return std::tuple(SlotMap<int>::slot_of(particle.play.id), particle.emitter, -particle.age, particle.id);
    });
    return particles;
}

}  // namespace

struct World::Impl : WorldState {
    using WorldState::WorldState;

    [[nodiscard]] EffectRuntime& effects() { return runtime().effects(); }
    [[nodiscard]] Plays& plays() { return effects().plays(); }

    /// Logs an effect's warnings, and builds the pipelines that it needs, so that its first play need not wait.
    void prepare_for(CompiledEffect& effect, std::string_view source) {
        apply_stand_ins(effect, renderer());
        warn(source, effect.info.warnings);
        if (std::ranges::none_of(effect.streams, needs_later_pipelines)) return;
        RenderFeatures features = renderer().features();
        features.general_particles = true;
        renderer().prepare(features);
    }

    Effect add_effect(CompiledEffect compiled, std::string_view source) {
        prepare_for(compiled, source);
        const Effect effect = effects().add(std::move(compiled));
        make_ready(effect);
        return effect;
    }

    /// So that the load pays for it, and not the frame of its first play.
    void make_ready(Effect effect) {
        upload(runtime().atlas(), runtime().heap());
        renderer().use([&](Renderer& own) { own.prepare_effect(effects().at(effect).streams, runtime().heap()); });
    }

    Play play(Effect effect, const PlayOptions& options, std::span<const Parameter> parameters, Play replaced) {
        const PlayOptions checked = checked_options(options);
        return effects().play(effect, checked, parameters, runtime().meshes().surface(options.surface), replaced);
    }

    /// Of one play, or of all. In any order.
    std::vector<Particle> read_particles(std::optional<Play> play) {
        std::vector<Particle> particles;
        if (play && !plays().running(play->id)) return particles;
        const std::optional<std::uint32_t> first = play ? std::optional(plays().first_emitter(play->id)) : std::nullopt;
        const Frame frame = runtime().frame(false);
        const auto read = [&](Renderer& own) { particles = own.read_particles(frame, first); };
        if ((!renderer().close_if_lost() || !renderer().use(read)) && !frame.emitters.workload().empty())
            fail_to_read_gpu();
        return particles;
    }

    std::unique_ptr<Scenery> scenery;
    std::shared_ptr<const void> lifetime = std::make_shared<bool>();
    double time_scale = 1;
    std::optional<double> frame_time;  ///< As the host has noted it, for the next update.
    bool budget_reported = false;
};

World::World(WGPUDevice device, const WorldOptions& options) : World(device, options, default_factory()) {}

World::World(const WorldOptions& options) : World(std::nullopt, options, default_factory()) {}

World::World(std::optional<WGPUDevice> device, const WorldOptions& options, std::unique_ptr<RendererFactory> factory)
    : impl_(std::make_unique<Impl>(options, std::move(factory), device)) {}

World::~World() = default;

const Host& World::host() const { return impl_->host(); }

WorldLimits World::limits() const {
    const Capacity capacity = impl_->renderer().capacity();
    return {.atlas_side = capacity.atlas_side,
            .instances = Instances::max_on(capacity),
            .target_side = capacity.target_side};
}

Backend World::backend() const { return impl_->renderer().backend(); }

std::optional<Tuning> World::tuning() const {
    std::optional<Tuning> tuning;
    impl_->renderer().use([&](const Renderer& renderer) { tuning = renderer.tuning(); });
    return tuning;
}

std::weak_ptr<const void> World::lifetime() const { return impl_->lifetime; }

// Effects and meshes.

Effect World::load(std::string_view input) { return load(EffectSource{.path = input}); }

Effect World::load(const EffectSource& source) {
    return impl_->add_effect(load_effect(source, Destination(*this)), source.path);
}

Effect World::load_text(std::string_view text, std::string_view path) {
    return impl_->add_effect(load_effect_text(text, path, Destination(*this)), path);
}

Effect World::add_effect(const EffectData& data) {
    if (data.compiled() == nullptr) fail(ErrorCode::BadArgument, "the effect's data is empty, or has been moved from");
    return impl_->add_effect(*data.compiled(), data.source());
}

void World::reload(Effect effect, std::string_view input) { reload(effect, EffectSource{.path = input}); }

void World::reload(Effect effect, const EffectSource& source) {
    static_cast<void>(info(effect));
    CompiledEffect compiled = load_effect(source, Destination(*this));
    impl_->prepare_for(compiled, source.path);
    impl_->effects().replace(effect, std::move(compiled));
    impl_->make_ready(effect);
}

void World::unload(Effect effect) {
    impl_->effects().remove(effect);
    impl_->give_back_memory();
}

bool World::contains(Effect effect) const { return impl_->effects().contains(effect); }

const EffectInfo& World::info(Effect effect) const { return impl_->effects().at(effect).compiled.info; }

Mesh World::add_mesh(const MeshData& data, const MeshOptions& options) {
    check_mesh(data);
    check_levels(options.levels);
    check_skin(data, options);
    const Mesh mesh = impl_->runtime().meshes().add(data, options);
    impl_->upload(impl_->runtime().geometry());
    return mesh;
}

void World::remove_mesh(Mesh mesh) {
    impl_->runtime().meshes().remove(mesh);
    impl_->give_back_memory();
}

Scenery& World::scenery() {
    if (!impl_->scenery) {
        if (impl_->renderer().has_target() && impl_->renderer().options().target.depth == DepthFormat::NoDepth)
            fail(ErrorCode::BadArgument, "scenery needs a target with depth");
        impl_->open_scenery();
        impl_->scenery.reset(new Scenery(*impl_));  // NOLINT(modernize-make-unique): its constructor is private.
    }
    return *impl_->scenery;
}

// Plays.

Play World::play(Effect effect, const PlayOptions& options, std::span<const Parameter> parameters) {
    return impl_->play(effect, options, parameters, {});
}

Play World::replace(Play old, Effect effect, const PlayOptions& options, std::span<const Parameter> parameters) {
    return impl_->play(effect, options, parameters, old);
}

bool World::move(Play play, Vec3 position, std::optional<Quat> rotation, std::optional<float> scale) {
    return place(play, position, rotation, on_each_axis(scale), false);
}

bool World::teleport(Play play, Vec3 position, std::optional<Quat> rotation, std::optional<float> scale) {
    return place(play, position, rotation, on_each_axis(scale), true);
}

bool World::place(Play play, Vec3 position, std::optional<Quat> rotation, std::optional<Vec3> axis_scale,
                  bool at_once) {
    Plays& plays = impl_->plays();
    Pose pose = plays.running(play.id) ? plays.setup(play.id).pose : Pose{};
    pose.position = checked_position(position);
    if (rotation) pose.rotation = checked_rotation(*rotation);
    if (axis_scale) pose.scale = checked_scale(*axis_scale);
    return if_running(plays, play, [&] { at_once ? plays.teleport(play.id, pose) : plays.move(play.id, pose); });
}

bool World::set(Play play, std::string_view parameter, std::variant<float, Color, Vec3> value) {
    return if_running(impl_->plays(), play, [&] { impl_->effects().set(play, {.name = parameter, .value = value}); });
}

bool World::pause(Play play, bool paused) {
    return if_running(impl_->plays(), play, [&] { impl_->plays().set_pace(play.id, std::nullopt, paused); });
}

bool World::hide(Play play, bool hidden) {
    return if_running(impl_->plays(), play, [&] { impl_->plays().hide(play.id, hidden); });
}

bool World::set_layers(Play play, std::uint32_t layers) {
    return if_running(impl_->plays(), play, [&] { impl_->plays().set_layers(play.id, layers); });
}

bool World::set_joints(Play play, std::span<const float> matrices) {
    check_joint_matrices(matrices);
    return if_running(impl_->plays(), play, [&] { impl_->plays().set_joints(play.id, matrices); });
}

bool World::set_order(Play play, int order) {
    check_order(order);
    return if_running(impl_->plays(), play, [&] { impl_->plays().set_order(play.id, order); });
}

bool World::set_effect(Play play, Effect effect) {
    static_cast<void>(info(effect));
    return if_running(impl_->plays(), play, [&] { impl_->effects().set_effect(play, effect); });
}

bool World::set_speed(Play play, float speed) {
    check_speed(speed);
    return if_running(impl_->plays(), play, [&] { impl_->plays().set_pace(play.id, speed, std::nullopt); });
}

bool World::seek(Play play, double time) {
    checked_number(time, "a play's time", 0, kLatestSeconds);
    return if_running(impl_->plays(), play, [&] { impl_->effects().seek(play, time); });
}

bool World::stop(Play play, Stop how) {
    return if_running(impl_->plays(), play, [&] { impl_->effects().stop(play, how); });
}

bool World::fade_out(Play play, double seconds) {
    const Ticks span = to_ticks(checked_number(seconds, "a fade's length", 0, kLatestSeconds));
    return if_running(impl_->plays(), play, [&] { impl_->plays().fade_out(play.id, span); });
}

void World::stop_all(Stop how) { impl_->effects().stop_all(how); }

bool World::contains(Play play) const { return impl_->plays().running(play.id); }

bool World::finished(Play play) const { return impl_->plays().finished(play.id); }

std::optional<PlayReport> World::inspect(Play play) const {
    return contains(play) ? std::optional(impl_->plays().report(play.id)) : std::nullopt;
}

Inspection World::inspect() const {
    Inspection inspection{.plays = {}, .budgets = impl_->plays().report_budgets(), .passes = {}};
    impl_->renderer().use([&](const Renderer& renderer) { inspection.passes = renderer.passes(); });
    for (const std::uint64_t id : impl_->plays().ids()) inspection.plays.push_back(impl_->plays().report(id));
    return inspection;
}

void World::set_budget(std::string_view group, std::uint32_t particles) {
    impl_->plays().set_budget(group, group.empty() ? impl_->world_budget(particles) : particles);
}

void World::set_focus(std::optional<Vec3> position) {
    impl_->plays().set_focus(position ? std::optional(checked_position(*position)) : std::nullopt);
}

void World::set_frame_budget(const FrameBudget& budget) {
    checked_number(budget.seconds, "a frame budget's seconds", 0, 1);
    checked_number(budget.least_share, "a frame budget's least share", 0, 1);
    impl_->runtime().governor().set_budget(budget);
}

void World::note_frame_time(double seconds) {
    impl_->frame_time = checked_number(seconds, "a frame's time", 0, kLatestSeconds);
}

void World::set_wind(Vec3 velocity) {
    checked_number(glm::length(to_glm(velocity)), "the wind's speed", 0, 1e6);
    impl_->runtime().set_wind(to_glm(velocity));
}

// Frames.

void World::set_time_scale(float scale) { impl_->time_scale = checked_number(scale, "the time scale", 0, kFastest); }

double World::time() const { return to_seconds(impl_->runtime().now()); }

void World::update(double seconds) {
    Impl& world = *impl_;
    const double step =
        checked_number(checked_step(seconds) * world.time_scale, "a scaled time step", 0, kLatestSeconds);
    world.runtime().governor().note_frame(std::exchange(world.frame_time, {}).value_or(seconds),
                                          world.plays().priorities());
    world.update(step);
    const Budgets& budgets = world.effects().budgets();
    if (host().log && budgets.dropped() > 0 && !std::exchange(world.budget_reported, true))
        host().log(budgets.describe_dropped());
}

void World::draw(WGPUCommandEncoder encoder, const View& view) {
    if (view.viewport.width == 0 || view.viewport.height == 0) return;
    if (encoder == nullptr) fail(ErrorCode::BadArgument, "the encoder is null");
    RendererSlot& slot = impl_->renderer();
    check_view(view, slot.options().target, slot.capacity().target_side);
    slot.use([&](Renderer& renderer) {
        if (renderer.probe()) renderer.draw(encoder, view, impl_->runtime().frame(view.options.scenery));
    });
}

DrawList World::draw_list(const ListView& view) {
    check_view(view);
    DrawList list{.revision = view.since.value_or(0)};
    if (view.viewport.width == 0 || view.viewport.height == 0) return list;
    impl_->renderer().use(
        [&](Renderer& renderer) { list = renderer.list(view, impl_->runtime().frame(view.options.scenery)); });
    return list;
}

Activity World::activity() const {
    const Workload& workload = impl_->plays().emitters().workload();
    SceneryRuntime* const scenery = impl_->runtime().scenery();
    return {.plays = impl_->plays().size(),
            .instances = scenery != nullptr ? scenery->instances().size() : 0,
            .particles = impl_->effects().budgets().used(),
            .is_lit = workload.has(Work::Lit),
            .shines = workload.has(Work::Lights),
            .meets_depth = workload.has(Work::DepthCollision)};
}

PlayDepths World::play_depths(const Camera& camera) const {
    check_camera(camera);
    const vec3 back(camera.view[2], camera.view[6], camera.view[10]);
    PlayDepths depths;
    depths.metres.reserve(impl_->plays().size());
    for (const std::uint64_t id : impl_->plays().ids()) {
        const PlaySetup& setup = impl_->plays().setup(id);
        if (!setup.hidden) depths.metres.push_back(-(glm::dot(back, setup.pose.position) + camera.view[14]));
    }
    return depths;
}

std::span<const ParticleEvent> World::events() const { return impl_->effects().events().inbox().read(); }

std::span<const Cue> World::cues() const { return impl_->plays().cues().read(); }

Statistics World::statistics() const {
    Statistics statistics;
    impl_->renderer().use([&](const Renderer& renderer) { statistics = renderer.statistics(); });
    SceneryRuntime* scenery = impl_->runtime().scenery();
    statistics.plays = impl_->plays().size();
    const Thinning& thinning = impl_->runtime().governor().thinning();
    const std::uint32_t least = impl_->plays().priorities().next_above(0).value_or(kPlayPriorities);
    if (least <= thinning.priority)
        statistics.shown_share = least < thinning.priority ? thinning.least_share : thinning.share;
    statistics.instances = scenery != nullptr ? scenery->instances().size() : 0;
    statistics.lights = impl_->runtime().lights().size();
    statistics.dropped += impl_->effects().budgets().dropped();
    statistics.events_dropped = impl_->effects().events().inbox().dropped();
    statistics.ended_tweens_dropped = scenery != nullptr ? scenery->instances().ended().dropped() : 0;
    statistics.ended_clips_dropped = scenery != nullptr ? scenery->instances().ended_clips().dropped() : 0;
    return statistics;
}

// The device.

bool World::device_lost() const { return !impl_->renderer().close_if_lost(); }

void World::replace_device(WGPUDevice device, std::string_view adapter) { impl_->replace_device(device, adapter); }

void World::wait() { impl_->wait(); }

std::vector<Particle> World::read_particles() { return in_order(impl_->read_particles(std::nullopt)); }

std::vector<Particle> World::read_particles(Play play) { return in_order(impl_->read_particles(play)); }

ParticleCounts World::count_particles(Play play) {
    ParticleCounts counts;
    if (contains(play)) counts.living.resize(info(impl_->plays().setup(play.id).effect).emitters.size());
    for (const Particle& particle : impl_->read_particles(play)) ++counts.living[particle.emitter];
    return counts;
}

}  // namespace brazier
