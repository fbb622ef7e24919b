// A mesh particle's rotation.
#include <algorithm>

#include "effect/model.h"
#include "formats/quarks/translation.h"

namespace brazier::quarks {
namespace {

Json axis_named(char name) { return to_y_up(name == 'X' ? 1 : 0, name == 'Y' ? 1 : 0, name == 'Z' ? 1 : 0); }

/// A tilt in degrees that is uniform over the sphere.
Json random_tilt() {
    constexpr int kKeys = 24;
    Json keys = Json::list();
    for (int key = 0; key <= kKeys; ++key)
        keys.push_back(Json::list({as_float((1 - std::cos(kTurn / 2 * key / kKeys)) / 2), 180.0 * key / kKeys}));
    return {{"curve", keys}, {"over", "range(0, 1)"}};
}

/// `key` is "angle" for a rotation, and "spin" for one that is added each second.
void add_turns(SystemImport& to, const Node& generator, const std::string& key, Json& turns) {
    const std::string_view type = type_of(generator);
    const auto degrees = [&](const Node& radians) {
        return times(value(to, radians, key == "angle" ? "born" : ""), kDegreesPerRadian);
    };
    const auto add = [&](const Json& axis, const Json& amount) {
        if (amount != 0) turns.push_back({{"axis", axis}, {key, amount}});
    };
    if (type == "AxisAngle") {
        const Node axis = generator["axis"];
        add(to_y_up(as_float(axis["x"].number()), as_float(axis["y"].number()), as_float(axis["z"].number())),
            degrees(generator["angle"]));
    } else if (type == "RandomQuat") {
        const Json any = key == "angle" ? Json::list({0, 360}) : Json::list({0, 360 * kFramesPerSecond});
        add(axis_named('Z'), any);
        add(axis_named('X'), key == "angle" ? random_tilt() : any);
        add(axis_named('Z'), any);
    } else if (type == "Euler") {
        const std::array parts = {degrees(generator["angleX"]), degrees(generator["angleY"]),
                                  degrees(generator["angleZ"])};
        if (key == "spin" && std::ranges::none_of(parts, &Json::is_object)) {
            // Small steps about three axes add up to one turn about a fixed axis.
            const std::array names = {to.name("tumble", parts[0]), to.name("tumble", parts[1]),
                                      to.name("tumble", parts[2])};
            add(to_y_up<Json>(names[0], names[1], names[2]),
                concat("sqrt(", names[0], " ^ 2 + ", names[1], " ^ 2 + ", names[2], " ^ 2)"));
            return;
        }
        for (const char name : generator["eulerOrder"].text_or("XYZ").substr(0, 3))
            add(axis_named(name), parts[std::clamp(name - 'X', 0, 2)]);
    } else if (key == "angle") {
        add(axis_named('Z'), degrees(generator));
    }
}

/// three.quarks makes a unit quaternion of four noises, so a mesh wanders through all rotations, whatever the amount.
void add_noise(const Node& behavior, Json& turns) {
    if (mean(behavior["rotationAmount"]) <= 0 || mean(behavior["power"]) == 0) return;
    const std::string wander = concat("noise(age * ", as_float(2 * mean(behavior["frequency"])), " + 0.5)");
    turns.push_back({{"axis", Json::list({wander, wander, wander})}, {"angle", concat("180 + 360 * ", wander)}});
}

}  // namespace

void translate_turns(SystemImport& to) {
    Json turns = Json::list();
    add_turns(to, to.system["startRotation"], "angle", turns);
    const std::string_view shape = type_of(to.system["shape"]);
    const bool aims =
        shape == "point" || shape == "sphere" || shape == "hemisphere" || shape == "donut" || shape == "rectangle";
    to.emitter["sprite"]["facing"] = turns.items().empty() && aims ? "heading" : "emitter";
    if (turns.items().empty() && aims) turns.push_back({{"axis", axis_named('Y')}, {"angle", 180}});  // Its -Z leads.
    for (const Node& behavior : to.system["behaviors"].list_or_none()) {
        if (type_of(behavior) == "Rotation3DOverLife") add_turns(to, behavior["angularVelocity"], "spin", turns);
    }
    for (const Node& behavior : to.system["behaviors"].list_or_none()) {
        if (type_of(behavior) == "Noise") add_noise(behavior, turns);
    }
    if (turns.items().size() > kMaxTurns) {
        to.warn("it turns about more than ", kMaxTurns, " axes, and the last are left out");
        turns.items().resize(kMaxTurns);
    }
    if (!turns.items().empty()) to.emitter["turns"] = turns;
}

}  // namespace brazier::quarks
