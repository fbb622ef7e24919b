#include "runtime/effects/effect_runtime.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "core/text.h"
#include "effect/envelope.h"
#include "effect/parameters.h"

namespace brazier {
namespace {

constexpr Ticks kUsualFade = kTicksPerSecond / 2;
/// Each time that an effect has this many more wider forms, those that no play uses are dropped.
constexpr std::size_t kWiderFormsPerSweep = 16;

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

const LoadedEffect& EffectRuntime::form_for(LoadedEffect& usual, const LoadedEffect* least,
                                            const ParameterValues& values, Ticks clock) {
    if (serves(least->compiled, values, clock)) return *least;
    const std::array envelopes = {envelope_for(least->compiled, values, clock, Widening::Generous),
                                  envelope_for(least->compiled, values, clock, Widening::Exact)};
    for (const auto& form : usual.wider) {
        if (std::ranges::find(envelopes, form->compiled.envelope) != envelopes.end()) return *form;
    }
    if ((usual.wider.size() + 1) % kWiderFormsPerSweep == 0) {
        std::set<const LoadedEffect*> used;
        for (const std::uint64_t id : plays_.ids()) used.insert(plays_.setup(id).loaded);
        std::erase_if(usual.wider, [&used](const auto& form) { return !used.contains(form.get()); });
    }
    // The generous one may pass a limit that these values do not.
    std::string cause;
    for (const Envelope& envelope : envelopes) {
        try {
            return *usual.wider.emplace_back(std::make_unique<LoadedEffect>(usual, envelope, stores_.heap));
        } catch (const FieldError& error) {
            cause = concat(error.pointer(), ": ", error.what());
        }
    }
    fail(ErrorCode::BadArgument, "with these parameters, the effect ", in_quotes(usual.compiled.info.name),
         " is past a limit at ", cause);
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
    struct Moved {
        std::uint64_t id;
        const LoadedEffect* form;
        ParameterValues values;
    };
    std::vector<Moved> moved;
    try {
        for (const std::uint64_t id : plays_.ids()) {
            if (plays_.setup(id).effect != effect) continue;
            const ParameterValues values =
                carried_over(plays_.parameters(id), old.compiled, loaded->compiled, Carry::Changed);
            const LoadedEffect& form = form_for(*loaded, loaded.get(), values);
            moved.push_back({.id = id, .form = plays_.setup(id).loaded, .values = plays_.parameters(id)});
            plays_.rebind(id, form, values);
        }
    } catch (const Error&) {
        // From the last, which frees its room for the others. No play may be left pointing at the form that goes.
        for (const auto& [id, form, values] : moved | std::views::reverse) go_back(id, *form, values);
        throw;
    }
    *effects_.find(effect.id) = std::move(loaded);
    let_lives_grow();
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
        const Ticks time = loaded.compiled.clock_at(options.time);
        PlaySetup setup{.effect = effect,
                        .loaded = &form_for(**effects_.find(effect.id), &loaded, values),
                        .surface = std::move(surface),
                        .places = plays_.store_places(options.places),
                        .pose = {.position = to_glm(options.position),
                                 .scale = options.axis_scale ? to_glm(*options.axis_scale) : vec3(options.scale),
                                 .rotation = to_glm(options.rotation)},
                        .seed = options.seed.value_or(next_seed_),
                        .speed = options.speed,
                        .keep = options.keep,
                        .hidden = options.hidden,
                        .layers = options.layers,
                        .priority = options.priority,
                        .order = options.order,
                        .births_after = options.catch_up ? std::nullopt : std::optional(time)};
        started.id = plays_.running(replaced.id) ? plays_.replace(replaced.id, std::move(setup), values, time)
                                                 : plays_.start(std::move(setup), values, time);
        if (!options.seed) ++next_seed_;
        let_lives_grow();
    }
    if (options.event != 0) recent_events_.add(options.event, started, plays_.now());
    return started;
}

void EffectRuntime::set(Play play, const Parameter& parameter) {
    const LoadedEffect& present = *plays_.setup(play.id).loaded;
    const ParameterValues before = plays_.parameters(play.id);
    ParameterValues values = before;
    assign(values, present.compiled.model, parameter);
    // Its envelope only widens, since living particles were born of earlier values.
    if (const LoadedEffect& form = form_for(**effects_.find(plays_.setup(play.id).effect.id), &present, values);
        &form != &present) {
        try {
            plays_.rebind(play.id, form, before);
        } catch (const Error&) {
            go_back(play.id, present, before);
            throw;
        }
    }
    plays_.set_parameters(play.id, values);
}

void EffectRuntime::set_effect(Play play, Effect effect) {
    const LoadedEffect& present = *plays_.setup(play.id).loaded;
    LoadedEffect& usual = **effects_.find(effect.id);
    const ParameterValues before = plays_.parameters(play.id);
    const ParameterValues values = carried_over(before, present.compiled, usual.compiled, Carry::All);
    const LoadedEffect& form = form_for(usual, &usual, values);
    try {
        plays_.rebind(play.id, form, values);
    } catch (const Error&) {
        go_back(play.id, present, before);
        throw;
    }
    plays_.note_effect(play.id, effect);
    let_lives_grow();
}

void EffectRuntime::seek(Play play, double seconds) {
    plays_.seek(play.id, plays_.setup(play.id).loaded->compiled.clock_at(seconds));
    let_lives_grow();
}

void EffectRuntime::let_lives_grow() {
    while (const auto id = plays_.take_outgrown()) {
        const LoadedEffect& present = *plays_.setup(*id).loaded;
        const ParameterValues values = plays_.parameters(*id);
        // Its deadline is rounded down, and so may come a tick early.
        const Ticks clock = std::max(plays_.clock(*id), present.compiled.outgrown_at);
        try {
            plays_.rebind(*id, form_for(**effects_.find(plays_.setup(*id).effect.id), &present, values, clock), values);
        } catch (const Error&) {
            // Longer lives would pass a limit, which must not fail an update.
            go_back(*id, present, values);
            plays_.hold_lives(*id);
        }
    }
}

void EffectRuntime::go_back(std::uint64_t play, const LoadedEffect& form, const ParameterValues& values) {
    try {
        plays_.rebind(play, form, values);
    } catch (const Error&) {
        plays_.stop(play);
    }
}

void EffectRuntime::compact_heap(std::vector<Block*> others) {
    const auto offer = [&others](LoadedEffect& form) {
        for (LoadedStream& stream : form.streams) others.push_back(&stream.block);
    };
    for (const std::uint64_t id : effects_.ids()) {
        LoadedEffect& usual = **effects_.find(id);
        offer(usual);
        for (const auto& form : usual.wider) offer(*form);
    }
    plays_.compact_heap(std::move(others));
}

void EffectRuntime::stop(Play play, Stop how) {
    switch (how) {
        case Stop::Now: plays_.stop(play.id); break;
        case Stop::Gently: plays_.stop_gently(play.id); break;
        case Stop::Suspend: plays_.suspend(play.id); break;
        case Stop::Fade: plays_.fade_out(play.id, kUsualFade); break;
    }
}

void EffectRuntime::stop_all(Stop how) {
    for (const std::uint64_t id : plays_.ids()) stop({id}, how);
    recent_events_.clear();
}

}  // namespace brazier
