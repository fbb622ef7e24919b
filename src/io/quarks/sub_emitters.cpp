// EmitSubParticleSystem as triggers.
#include <algorithm>

#include "io/quarks/translation.h"

namespace brazier::quarks {
namespace {

enum class When : std::uint8_t { Death, Birth, EveryStep };

/// Each step of the parent begins a whole emission. Together they make one rate, which rises and falls.
/// Returns whether that goes on after the parent.
bool merge_emissions(const Translation& parent, Translation& child, double probability) {
    double at_once = 0;
    for (const Node& burst : child.system["emissionBursts"].list_or_none())
        at_once += std::ceil(mean(burst["count"])) * std::min(burst["probability"].number_or(1), 1.0);
    const double rate = mean(child.system["emissionOverTime"]);
    const double begun = kFramesPerSecond * probability;
    if (rate <= 0) {
        child.emitter["emit"] = {{"rate", tidy(begun * at_once)}, {"immediate", true}};
        return false;
    }
    const double life = std::max(mean(parent.system["startLife"]), 1 / kFramesPerSecond);
    const auto births_by = [&](double age) {
        return age < 0 ? 0 : at_once + std::max(0.5 + (rate * std::min(age, child.duration)), 1.0);
    };
    constexpr int kKeys = 32;
    Out keys = Out::array();
    for (int key = 0; key <= kKeys; ++key) {
        const double time = (life + child.duration) * key / kKeys;
        keys.push_back(Out::array({1.0 * key / kKeys, tidy(begun * (births_by(time) - births_by(time - life)))}));
    }
    child.emitter["emit"] = {{"duration", tidy(life + child.duration)}, {"rate", {{"curve", keys}}}};
    return true;
}

/// The parent particle's frame replaces the transform of the child's node.
void add_frame(const Translation& parent, bool by_velocity, Out& trigger) {
    trigger["align"] = by_velocity ? "velocity" : "angle";
    if (by_velocity) {
        trigger["scaleBySpeed"] = true;
        trigger["rotation"] = Out::array({0, 0, 0});
    } else {
        trigger["rotation"] = parent.world_space ? Out::array({90, 0, 0}) : parent.emitter["rotation"];
    }
    if (!parent.world_space && parent.scale != vec3(1))
        trigger["scale"] = list_of({parent.scale.x, parent.scale.z, parent.scale.y});
}

bool has_sub_emitters(const Translation& system) {
    return std::ranges::any_of(system.system["behaviors"].list_or_none(),
                               [](const Node& behavior) { return behavior["type"].text() == "EmitSubParticleSystem"; });
}

Out trigger_of(const Translation& parent, const Node& behavior, Translation& child, std::size_t number) {
    const auto when = behavior["mode"] ? static_cast<When>(behavior["mode"].integer(0, 2)) : When::EveryStep;
    const double probability = std::clamp(behavior["emitProbability"].number_or(1), 0.0, 1.0);
    Out trigger = {{"emitter", number}, {"on", when == When::Death ? "death" : "life"}};
    if (when == When::Birth) trigger["outlive"] = true;
    if (when == When::EveryStep) {
        if (!child.only_triggered) child.warn("it is begun at every step of another, so its own emission is left out");
        child.only_triggered = true;
        trigger["outlive"] = merge_emissions(parent, child, probability);
    } else if (probability < 1) {
        trigger["probability"] = tidy(probability);
    }
    if (child.only_triggered || mean(child.system["emissionOverDistance"]) > 0) {
        // Its emission begins at the parent's next step, and gives birth by rate or distance from the one after.
        Out& emit = child.emitter["emit"];
        emit["delay"] = tidy((when != When::EveryStep && emit["bursts"].empty() ? 2 : 1) / kFramesPerSecond);
    }
    if (!child.world_space && child.only_triggered && child.mode != Mode::Trail && !has_sub_emitters(child))
        trigger["attach"] = true;
    if (!parent.world_space && child.world_space && child.scale == vec3(1) && parent.scale != vec3(1)) {
        // The parent's scale is in the frame, and a world-space child takes its size from that. Only the first counts.
        child.scale = glm::abs(parent.scale);
        child.emitter["size"] = times(child.emitter["size"], tidy(child.scale.x));
    }
    add_frame(parent, behavior["useVelocityAsBasis"].boolean_or(false) || parent.mode == Mode::Trail, trigger);
    return trigger;
}

}  // namespace

void translate_sub_emitters(std::vector<Translation>& systems, const std::map<std::string_view, std::size_t>& by_uuid) {
    std::vector<bool> triggered(systems.size());
    for (Translation& parent : systems) {
        for (const Node& behavior : parent.system["behaviors"].list_or_none()) {
            if (behavior["type"].text() != "EmitSubParticleSystem") continue;
            const Node uuid = behavior["subParticleSystem"];
            const auto child = uuid.is_text() ? by_uuid.find(uuid.text()) : by_uuid.end();
            if (child == by_uuid.end()) {
                parent.warn("its sub-emitter is not in the file");
                continue;
            }
            Out trigger = trigger_of(parent, behavior, systems[child->second], child->second);
            parent.emitter["triggers"].push_back(std::move(trigger));
            triggered[child->second] = true;
        }
    }
    for (std::size_t number = 0; number < systems.size(); ++number) {
        Out& emit = systems[number].emitter["emit"];
        if (triggered[number] && !systems[number].only_triggered) emit["standalone"] = true;
        if (!triggered[number] && systems[number].only_triggered) emit = {{"bursts", Out::array()}};
    }
}

}  // namespace brazier::quarks
