// EmitSubParticleSystem as triggers.
#include <algorithm>
#include <functional>
#include <limits>
#include <span>
#include <utility>

#include "effect/simulation_records.h"
#include "formats/quarks/javascript/coercion.h"
#include "formats/quarks/translation.h"

namespace brazier::quarks {
namespace {

enum class When : std::uint8_t { Death, Birth, EveryStep };

/// The births of one emission within `steps` of its beginning.
double births_by(const SystemImport& child, double steps) {
    const double within = std::min(steps, steps_before(child.duration));
    double births = std::ceil(std::max(mean(child.system["emissionOverTime"]) * (within - 1) / kFramesPerSecond, 0.0));
    for (const Node& burst : child.system["emissionBursts"].list_or_none()) {
        if (steps_before(burst["time"].number_or(0)) < within)
            births += std::ceil(mean(burst["count"])) * std::clamp(burst["probability"].number_or(1), 0.0, 1.0);
    }
    return births;
}

/// Makes `emit` a rate that runs for `steps`. `births_at` gives the births in a step.
void set_rate(Json& emit, double steps, const std::function<double(double)>& births_at) {
    const int pieces = static_cast<int>(std::clamp(steps, 1.0, 128.0));
    Json rate = Json::list();
    for (int piece = 0; piece < pieces; ++piece) {
        const double height = as_float(kFramesPerSecond * births_at(1.5 + (steps * (piece + 0.5) / pieces)));
        rate.push_back(Json::list({as_float(1.0 * piece / pieces), height, height, height, height}));
    }
    emit["duration"] = as_float(std::min(steps / kFramesPerSecond, kMaxSeconds));
    emit["rate"] = {{"bezier", rate}};
    emit["immediate"] = true;
}

/// How the emissions that a parent begins at each of its steps go on after its death.
struct Aftermath {
    bool outlives = false;  ///< The rate that began at the parent's birth covers that too.
    Json emit{};            ///< Or else, if this is not null, it is an emission of its own from the parent's death.
};

/// Each step of the parent begins a whole emission. Together they make one rate, which rises and falls.
Aftermath merge_emissions(const SystemImport& parent, SystemImport& child, double probability) {
    Json& emit = child.emitter["emit"];
    const double own_steps = steps_before(child.duration);
    if (emit.contains("perMetre"))
        emit["perMetre"] = times(emit["perMetre"], probability * std::max(own_steps - 2, 0.0));
    for (Json& burst : emit["bursts"].items())
        burst["probability"] =
            as_float((burst.contains("probability") ? burst["probability"].number() : 1) * probability);
    if (births_by(child, own_steps) == births_by(child, 1)) {
        emit["loop"] = true;
        for (Json& burst : emit["bursts"].items())
            burst["interval"] = 0.016666;  // Never more than a step, once rounded.
        return {};
    }

    // A rate's first births come in the second step, so only the first step's bursts stay.
    std::erase_if(emit["bursts"].items(), [](const Json& burst) { return burst["time"].number() > 0; });
    const Interval lives = range_of(parent.system["startLife"]);
    const double longest = std::max(steps_before(lives.high), 1.0);
    const auto mean_over_lives = [&](double step, double sign) {
        constexpr int kLives = 8;
        double births = 0;
        for (int sample = 0; sample < kLives; ++sample)
            births += births_by(
                child, step + (sign * steps_before(std::lerp(lives.low, lives.high, (sample + 0.5) / kLives))));
        return births / kLives;
    };
    // Parents that live about as long as one another can share one rate, which saves an emitter.
    if (lives.high < 1.3 * lives.low) {
        set_rate(emit, own_steps + longest,
                 [&](double step) { return probability * (births_by(child, step) - mean_over_lives(step, -1)); });
        return {.outlives = true};
    }
    set_rate(emit, longest, [&](double step) { return probability * births_by(child, step); });
    Json afterwards = {{"loop", false}};
    set_rate(afterwards, own_steps,
             [&](double step) { return probability * (mean_over_lives(step, 1) - births_by(child, step)); });
    return {.emit = std::move(afterwards)};
}

/// The parent particle's frame replaces the transform of the child's node.
void add_frame(const SystemImport& parent, bool by_velocity, Json& trigger) {
    const Json& own = parent.emitter;
    const bool turns = own["angle"] != 0 || own.contains("spin") || own.contains("track");
    trigger["rotation"] = Json::list({0, 0, 0});
    if (by_velocity) {
        trigger["align"] = "velocity";
        trigger["scaleBySpeed"] = true;
    } else if (parent.mode == Mode::Mesh || (!parent.world_space && turns)) {
        trigger["align"] = "particle";
    } else if (parent.world_space) {
        trigger["align"] = "angle";
        trigger["rotation"] = Json::list({90, 0, 0});
    } else if (own.contains("rotation")) {
        trigger["rotation"] = own["rotation"];
    }
    if (!parent.world_space && parent.scale != vec3(1))
        trigger["scale"] = list_of({parent.scale.x, parent.scale.z, parent.scale.y});
}

/// A local parent's scale is in the frame, and a world-space child takes its size from that.
void inherit_scale(const SystemImport& parent, SystemImport& child) {
    if (parent.world_space || child.scale != vec3(1) || child.grows) return;
    if (child.world_space) child.emitter["size"] = times(child.emitter["size"], node_scale(parent, "bornAt").front());
    if (parent.grows) child.emitter["shape"]["scale"] = shape_scale(parent);
}

bool has_sub_emitters(const SystemImport& system) {
    return std::ranges::any_of(system.system["behaviors"].list_or_none(),
                               [](const Node& behavior) { return type_of(behavior) == "EmitSubParticleSystem"; });
}

/// A sub-emitter's second part, which begins at its parent's death.
struct Sequel {
    std::size_t parent = 0;
    Json trigger, emit;
};

void add_trigger(std::vector<SystemImport>& systems, std::size_t parent_number, const Node& behavior,
                 std::size_t number, std::vector<Sequel>& sequels) {
    SystemImport& parent = systems[parent_number];
    SystemImport& child = systems[number];
    const auto when = behavior["mode"] ? static_cast<When>(behavior["mode"].integer(0, 2)) : When::EveryStep;
    const Node chance = behavior["emitProbability"];
    const double probability = std::clamp(chance.is_null() ? 0 : chance.number_or(1), 0.0, 1.0);
    Json trigger = {{"emitter", static_cast<int>(number)}, {"on", when == When::Death ? "death" : "life"}};
    Aftermath aftermath{.outlives = when == When::Birth};
    if (when == When::EveryStep) {
        if (!child.only_triggered) child.warn("it is begun at every step of another, so its own emission is left out");
        child.only_triggered = true;
        for (const Node& averaged :
             {parent.system["startLife"], child.system["emissionOverTime"], child.system["emissionBursts"]})
            child.live.pin(averaged);
        translate_emission(child);
        aftermath = merge_emissions(parent, child, probability);
    } else if (probability < 1) {
        trigger["probability"] = as_float(probability);
    }
    if (aftermath.outlives) trigger["outlive"] = true;
    if (!child.world_space && child.only_triggered && child.mode != Mode::Trail && !has_sub_emitters(child))
        trigger["attach"] = true;
    add_frame(parent, parent.flag(behavior["useVelocityAsBasis"]) || parent.mode == Mode::Trail, trigger);
    if (!aftermath.emit.is_null())
        sequels.push_back({.parent = parent_number, .trigger = trigger, .emit = aftermath.emit});
    parent.emitter["triggers"].push_back(std::move(trigger));
}

std::size_t child_of(const Json& trigger) { return static_cast<std::size_t>(trigger["emitter"].number()); }

std::span<const Json> triggers_of(const SystemImport& system) {
    return system.emitter.contains("triggers") ? system.emitter["triggers"].items() : std::span<const Json>();
}

void add_sequels(std::vector<SystemImport>& systems, std::vector<Sequel>& sequels) {
    for (auto& [parent, trigger, emit] : sequels) {
        SystemImport copy = systems[child_of(trigger)].another(systems.size());
        copy.emitter["emit"] = std::move(emit);
        trigger["emitter"] = static_cast<int>(systems.size());
        trigger["on"] = "death";
        systems[parent].emitter["triggers"].push_back(std::move(trigger));
        systems.push_back(std::move(copy));
    }
}

/// Whether some begin one another in a cycle, or more deeply than an effect's can.
bool nest_too_deeply(const std::vector<SystemImport>& systems) {
    std::vector<bool> generation(systems.size(), true);
    for (std::uint32_t depth = 0; depth < kMaxGenerations; ++depth) {
        std::vector<bool> next(systems.size());
        for (std::size_t number = 0; number < systems.size(); ++number) {
            for (const Json& trigger : triggers_of(systems[number]))
                next[child_of(trigger)] = next[child_of(trigger)] || generation[number];
        }
        generation = std::move(next);
    }
    return std::ranges::find(generation, true) != generation.end();
}

/// Gives each generation its own copies of the emitters that it has, and the last one no children.
void unroll(std::vector<SystemImport>& systems) {
    std::vector<SystemImport> stated;
    for (SystemImport& system : systems) {
        stated.push_back(system.another(0));
        system.emitter["emit"].erase("standalone");
        if (!system.only_triggered) continue;
        system.emitter["emit"] = {{"bursts", Json::list()}};
        system.emitter.erase("triggers");
    }
    std::size_t first = 0;
    for (std::uint32_t depth = 1; depth < kMaxGenerations; ++depth) {
        std::map<std::size_t, int> copies;
        const std::size_t end = systems.size();
        for (std::size_t parent = std::exchange(first, end); parent < end; ++parent) {
            for (std::size_t place = 0; place < triggers_of(systems[parent]).size(); ++place) {
                const std::size_t child = child_of(triggers_of(systems[parent])[place]);
                const auto [copy, is_new] = copies.emplace(child, static_cast<int>(systems.size()));
                systems[parent].emitter["triggers"][place]["emitter"] = copy->second;
                if (is_new) systems.push_back(stated[child].another(systems.size()));
            }
        }
    }
    for (SystemImport& last : std::span(systems).subspan(first)) {
        if (triggers_of(last).empty()) continue;
        last.warn("sub-emitters can go only ", kMaxGenerations - 1, " deep, so at that depth it begins no more");
        last.emitter.erase("triggers");
    }
}

/// Whether it also emits with no parent.
void set_own_emission(SystemImport& system, bool is_triggered) {
    Json& emit = system.emitter["emit"];
    if (is_triggered && !system.only_triggered) emit["standalone"] = true;
    if (!is_triggered && system.only_triggered) emit = {{"bursts", Json::list()}};
}

}  // namespace

void translate_sub_emitters(std::vector<SystemImport>& systems, const std::map<std::string, std::size_t>& by_uuid) {
    std::vector<bool> triggered(systems.size());
    std::vector<Sequel> sequels;
    for (std::size_t number = 0; number < systems.size(); ++number) {
        SystemImport& parent = systems[number];
        for (const Node& behavior : parent.system["behaviors"].list_or_none()) {
            if (type_of(behavior) != "EmitSubParticleSystem") continue;
            const std::string uuid = uuid_of(behavior["subParticleSystem"]);
            const auto child = uuid.empty() ? by_uuid.end() : by_uuid.find(uuid);
            if (child == by_uuid.end()) {
                parent.warn("its sub-emitter is not in the file", uuid.empty() ? "" : ": " + in_quotes(uuid));
                continue;
            }
            add_trigger(systems, number, behavior, child->second, sequels);
            if (!triggered[child->second]) inherit_scale(parent, systems[child->second]);
            triggered[child->second] = true;
        }
    }
    for (std::size_t number = 0; number < systems.size(); ++number)
        set_own_emission(systems[number], triggered[number]);
    add_sequels(systems, sequels);
    if (nest_too_deeply(systems)) unroll(systems);
}

double seconds_lasted(const std::vector<SystemImport>& systems) {
    // Each round finds, for one more generation, how long all that a system's particle begins outlasts its birth.
    std::vector<double> spans(systems.size());
    for (std::uint32_t depth = 0; depth < kMaxGenerations; ++depth) {
        for (std::size_t number = 0; number < systems.size(); ++number) {
            const double life = std::max(range_of(systems[number].system["startLife"]).high, 0.0);
            spans[number] = std::max(spans[number], life);
            for (const Json& trigger : triggers_of(systems[number]))
                spans[number] =
                    std::max(spans[number], life + systems[child_of(trigger)].duration + spans[child_of(trigger)]);
        }
    }
    double seconds = 0;
    for (std::size_t number = 0; number < systems.size(); ++number) {
        const Json& emit = systems[number].emitter["emit"];
        if (systems[number].only_triggered) continue;
        double emitting = emit["loop"] == true ? std::numeric_limits<double>::infinity() : systems[number].duration;
        if (emit.contains("until")) emitting = emit["delay"].number() + std::min(emitting, emit["until"].number());
        seconds = std::max(seconds, emitting + spans[number]);
    }
    return seconds;
}

}  // namespace brazier::quarks
