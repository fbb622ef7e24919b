#include "runtime/effects/effect_runtime.h"

#include <ranges>

#include "core/text.h"
#include "effect/parameters.h"

namespace brazier {
namespace {

constexpr Ticks kUsualFade = kTicksPerSecond / 2;

}  // namespace

EffectRuntime::EffectRuntime(const Stores& stores, const UserFunctions& functions, Budgets budgets)
    : stores_(stores),
      functions_(functions),
      budgets_(std::move(budgets)),
      plays_(stores.heap, stores.pool, budgets_) {}

const LoadedEffect& EffectRuntime::at(Effect effect) const {
    if (!contains(effect)) fail(ErrorCode::StaleHandle, "the effect is null, or has been unloaded");
    return **effects_.find(effect.id);
}

std::unique_ptr<LoadedEffect> EffectRuntime::load(CompiledEffect compiled) {
    return std::make_unique<LoadedEffect>(std::move(compiled), stores_.heap, stores_.atlas, budgets_, functions_);
}

Effect EffectRuntime::add(CompiledEffect compiled) {
    auto loaded = load(std::move(compiled));
    const Effect effect{effects_.acquire()};
    *effects_.find(effect.id) = std::move(loaded);
    return effect;
}

void EffectRuntime::replace(Effect effect, CompiledEffect compiled) {
    const LoadedEffect& old = at(effect);
    auto loaded = load(std::move(compiled));
    std::vector<std::pair<std::uint64_t, ParameterValues>> moved;
    try {
        for (const std::uint64_t id : plays_.ids()) {
            if (plays_.setup(id).effect != effect) continue;
            const ParameterValues& values = moved.emplace_back(id, plays_.parameters(id)).second;
            plays_.rebind(id, *loaded, carried_over(values, old.compiled, loaded->compiled));
        }
    } catch (const Error&) {
        // From the last, which frees its room for the others. No play may be left pointing at the form that goes.
        for (const auto& [id, values] : moved | std::views::reverse) {
            try {
                plays_.rebind(id, old, values);
            } catch (const Error&) {
                plays_.stop(id);
            }
        }
        throw;
    }
    *effects_.find(effect.id) = std::move(loaded);
}

void EffectRuntime::remove(Effect effect) {
    static_cast<void>(at(effect));
    for (const std::uint64_t id : plays_.ids()) {
        if (plays_.setup(id).effect == effect) plays_.stop(id);
    }
    effects_.release(effect.id);
}

Play EffectRuntime::play(Effect effect, const PlayOptions& options, std::span<const Parameter> parameters,
                         std::shared_ptr<const Block> surface, Play replaced) {
    const LoadedEffect& loaded = at(effect);
    const ParameterValues values = initial_values(loaded.compiled, parameters);
    if (const auto earlier = options.event != 0 ? recent_events_.find(options.event, plays_.now()) : std::nullopt)
        return *earlier;

    Play started;
    if (!options.suppress) {
        PlaySetup setup{.effect = effect,
                        .loaded = &loaded,
                        .surface = std::move(surface),
                        .places = plays_.store_places(options.places),
                        .pose = {.position = to_glm(options.position),
                                 .scale = options.axis_scale ? to_glm(*options.axis_scale) : vec3(options.scale),
                                 .rotation = to_glm(options.rotation)},
                        .seed = options.seed.value_or(next_seed_),
                        .speed = options.speed,
                        .keep = options.keep,
                        .hidden = options.hidden,
                        .priority = options.priority,
                        .order = options.order};
        const Ticks time = to_ticks(options.time);
        started.id = plays_.running(replaced.id) ? plays_.replace(replaced.id, std::move(setup), values, time)
                                                 : plays_.start(std::move(setup), values, time);
        if (!options.seed) ++next_seed_;
    }
    if (options.event != 0) recent_events_.add(options.event, started, plays_.now());
    return started;
}

void EffectRuntime::stop(Play play, Stop how) {
    switch (how) {
        case Stop::Now: plays_.stop(play.id); break;
        case Stop::Gently: plays_.stop_gently(play.id); break;
        case Stop::Fade: plays_.fade_out(play.id, kUsualFade); break;
    }
}

void EffectRuntime::stop_all(Stop how) {
    for (const std::uint64_t id : plays_.ids()) stop({id}, how);
    recent_events_.clear();
}

}  // namespace brazier
