// The calls of World that start, steer and report on plays.
#include "core/text.h"
#include "effect/assemble.h"
#include "effect/surface.h"
#include "world/arguments.h"
#include "world/world_impl.h"

namespace brazier {
namespace {

constexpr double kMaxPlaces = 1U << 20U;

Ticks checked_time(double seconds) { return to_ticks(checked_number(seconds, "a play's time", 0, kLatestSeconds)); }

float checked_speed(float speed) { return static_cast<float>(checked_number(speed, "a play's speed", 0, kFastest)); }

template <class Action>
bool if_running(const Plays& plays, Play play, Action action) {
    if (!plays.running(play.id)) return false;
    action();
    return true;
}

/// Checks what is given. What is not stays as the play has it.
Pose pose_for(const Plays& plays, Play play, Vec3 position, std::optional<Quat> rotation, std::optional<float> scale) {
    Pose pose = plays.running(play.id) ? plays.setup(play.id).pose : Pose{};
    pose.position = checked_position(position);
    if (rotation) pose.rotation = checked_rotation(*rotation);
    if (scale) pose.scale = checked_scale(*scale);
    return pose;
}

}  // namespace

std::shared_ptr<const gpu::Block> World::Impl::surface(Mesh handle) {
    if (!handle) return nullptr;
    LoadedMesh& loaded = *mesh(handle);
    if (!loaded.surface)
        loaded.surface = std::make_shared<const gpu::Block>(heap.store(assemble(make_surface(loaded.corners(), {}))));
    return loaded.surface;
}

Play World::Impl::play(Effect handle, const PlayOptions& options, std::span<const Parameter> parameters,
                       Play replaced) {
    const LoadedEffect& loaded = effect(handle);
    checked_number(static_cast<double>(options.places.size()), "the number of a play's places", 0, kMaxPlaces);
    for (const Vec3 place : options.places) checked_position(place);
    Plays::Setup setup{.effect = handle,
                       .loaded = &loaded,
                       .surface = surface(options.surface),
                       .places = {},
                       .pose = pose_for(plays, {}, options.position, options.rotation, options.scale),
                       .seed = options.seed.value_or(next_seed),
                       .speed = checked_speed(options.speed),
                       .keep = options.keep,
                       .priority = options.priority};
    const ParameterValues values = initial_values(loaded.compiled, parameters);
    const Ticks time = to_ticks(checked_number(options.time, "a play's time", -kLatestSeconds, kLatestSeconds));
    if (const auto earlier = options.event != 0 ? recent_events.find(options.event, clock.now()) : std::nullopt)
        return *earlier;
    if (options.suppress) {
        if (options.event != 0) recent_events.add(options.event, {}, clock.now());
        return {};
    }
    setup.places = plays.store_places(options.places);

    const Play started{plays.running(replaced.id) ? plays.replace(replaced.id, std::move(setup), values, time)
                                                  : plays.start(std::move(setup), values, time)};
    if (!options.seed) ++next_seed;
    if (options.event != 0) recent_events.add(options.event, started, clock.now());
    return started;
}

Play World::play(Effect effect, const PlayOptions& options, std::span<const Parameter> parameters) {
    return impl_->play(effect, options, parameters);
}

bool World::move(Play play, Vec3 position, std::optional<Quat> rotation, std::optional<float> scale) {
    const Pose pose = pose_for(impl_->plays, play, position, rotation, scale);
    return if_running(impl_->plays, play, [&] { impl_->plays.move(play.id, pose); });
}

bool World::teleport(Play play, Vec3 position, std::optional<Quat> rotation, std::optional<float> scale) {
    const Pose pose = pose_for(impl_->plays, play, position, rotation, scale);
    return if_running(impl_->plays, play, [&] { impl_->plays.teleport(play.id, pose); });
}

bool World::set(Play play, std::string_view parameter, std::variant<float, Color> value) {
    Plays& plays = impl_->plays;
    return if_running(plays, play, [&] {
        ParameterValues values = plays.parameters(play.id);
        assign(values, plays.setup(play.id).loaded->compiled.model, {.name = parameter, .value = value});
        plays.set_parameters(play.id, values);
    });
}

bool World::pause(Play play, bool paused) {
    return if_running(impl_->plays, play, [&] { impl_->plays.set_pace(play.id, std::nullopt, paused); });
}

bool World::set_speed(Play play, float speed) {
    checked_speed(speed);
    return if_running(impl_->plays, play, [&] { impl_->plays.set_pace(play.id, speed, std::nullopt); });
}

bool World::seek(Play play, double time) {
    const Ticks clock = checked_time(time);
    return if_running(impl_->plays, play, [&] { impl_->plays.seek(play.id, clock); });
}

bool World::stop(Play play, Stop how) {
    return if_running(impl_->plays, play,
                      [&] { how == Stop::Now ? impl_->plays.stop(play.id) : impl_->plays.stop_gently(play.id); });
}

bool World::finished(Play play) const { return impl_->plays.finished(play.id); }

std::optional<PlayReport> World::inspect(Play play) const {
    return impl_->plays.running(play.id) ? std::optional(impl_->plays.report(play.id)) : std::nullopt;
}

Inspection World::inspect() const {
    Inspection inspection{.plays = {}, .budgets = impl_->budgets.report(), .passes = {}};
    if (impl_->meter) {
        for (const auto& [label, ms] : impl_->meter->reading().passes)
            inspection.passes.push_back({.name = std::string(label), .gpu_ms = ms});
    }
    for (const std::uint64_t id : impl_->plays.ids()) inspection.plays.push_back(impl_->plays.report(id));
    return inspection;
}

}  // namespace brazier
