// EmitSubParticleSystem as triggers.
#include <algorithm>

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

/// Each step of the parent begins a whole emission. Together they make one rate, which rises and falls.
/// Returns whether that goes on after the parent.
bool merge_emissions(const SystemImport& parent, SystemImport& child, double probability) {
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
        return false;
    }

    // A rate's first births come in the second step, so only the first step's bursts stay.
    std::erase_if(emit["bursts"].items(), [](const Json& burst) { return burst["time"].number() > 0; });
    const Node life = parent.system["startLife"];
    const bool ranged = life.is_object() && life["type"].text() == "IntervalValue";
    const double shortest = ranged ? std::min(life["a"].number(), life["b"].number()) : mean(life);
    const double longest = (2 * mean(life)) - shortest;
    const double steps = own_steps + std::max(steps_before(longest), 1.0);
    constexpr int kLives = 8;
    const int pieces = static_cast<int>(std::min(steps, 128.0));
    Json rate = Json::list();
    for (int piece = 0; piece < pieces; ++piece) {
        const double step = 1.5 + (steps * (piece + 0.5) / pieces);
        double births = births_by(child, step);
        for (int sample = 0; sample < kLives; ++sample)
            births -=
                births_by(child, step - steps_before(std::lerp(shortest, longest, (sample + 0.5) / kLives))) / kLives;
        const double height = as_float(kFramesPerSecond * probability * births);
        rate.push_back(Json::list({as_float(1.0 * piece / pieces), height, height, height, height}));
    }
    emit["duration"] = as_float(steps / kFramesPerSecond);
    emit["rate"] = {{"bezier", rate}};
    emit["immediate"] = true;
    return true;
}

/// The parent particle's frame replaces the transform of the child's node.
void add_frame(const SystemImport& parent, bool by_velocity, Json& trigger) {
    trigger["align"] = by_velocity ? "velocity" : "angle";
    if (by_velocity) {
        trigger["scaleBySpeed"] = true;
        trigger["rotation"] = Json::list({0, 0, 0});
    } else {
        trigger["rotation"] = parent.world_space ? Json::list({90, 0, 0}) : parent.emitter["rotation"];
    }
    if (!parent.world_space && parent.scale != vec3(1))
        trigger["scale"] = list_of({parent.scale.x, parent.scale.z, parent.scale.y});
}

/// A local parent's scale is in the frame, and a world-space child takes its size from that.
void inherit_size(const SystemImport& parent, SystemImport& child) {
    if (!parent.world_space && child.world_space && child.scale == vec3(1))
        child.emitter["size"] = times(child.emitter["size"], as_float(std::abs(parent.scale.x)));
}

bool has_sub_emitters(const SystemImport& system) {
    return std::ranges::any_of(system.system["behaviors"].list_or_none(),
                               [](const Node& behavior) { return behavior["type"].text() == "EmitSubParticleSystem"; });
}

Json trigger_of(const SystemImport& parent, const Node& behavior, SystemImport& child, std::size_t number) {
    const auto when = behavior["mode"] ? static_cast<When>(behavior["mode"].integer(0, 2)) : When::EveryStep;
    const double probability = std::clamp(behavior["emitProbability"].number_or(1), 0.0, 1.0);
    Json trigger = {{"emitter", static_cast<int>(number)}, {"on", when == When::Death ? "death" : "life"}};
    if (when == When::Birth) trigger["outlive"] = true;
    if (when == When::EveryStep) {
        if (!child.only_triggered) child.warn("it is begun at every step of another, so its own emission is left out");
        child.only_triggered = true;
        translate_emission(child);
        trigger["outlive"] = merge_emissions(parent, child, probability);
    } else if (probability < 1) {
        trigger["probability"] = as_float(probability);
    }
    if (!child.world_space && child.only_triggered && child.mode != Mode::Trail && !has_sub_emitters(child))
        trigger["attach"] = true;
    add_frame(parent, behavior["useVelocityAsBasis"].boolean_or(false) || parent.mode == Mode::Trail, trigger);
    return trigger;
}

}  // namespace

void translate_sub_emitters(std::vector<SystemImport>& systems,
                            const std::map<std::string_view, std::size_t>& by_uuid) {
    std::vector<bool> triggered(systems.size());
    for (SystemImport& parent : systems) {
        for (const Node& behavior : parent.system["behaviors"].list_or_none()) {
            if (behavior["type"].text() != "EmitSubParticleSystem") continue;
            const Node uuid = behavior["subParticleSystem"];
            const auto child = uuid.is_text() ? by_uuid.find(uuid.text()) : by_uuid.end();
            if (child == by_uuid.end()) {
                parent.warn("its sub-emitter is not in the file");
                continue;
            }
            Json trigger = trigger_of(parent, behavior, systems[child->second], child->second);
            parent.emitter["triggers"].push_back(std::move(trigger));
            if (!triggered[child->second]) inherit_size(parent, systems[child->second]);
            triggered[child->second] = true;
        }
    }
    for (std::size_t number = 0; number < systems.size(); ++number) {
        Json& emit = systems[number].emitter["emit"];
        if (triggered[number] && !systems[number].only_triggered) emit["standalone"] = true;
        if (!triggered[number] && systems[number].only_triggered) emit = {{"bursts", Json::list()}};
    }
}

}  // namespace brazier::quarks
