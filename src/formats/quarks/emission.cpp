// When a system gives birth, and where.
#include <algorithm>

#include "effect/surface.h"
#include "formats/quarks/translation.h"

namespace brazier::quarks {
namespace {

/// Keeps a birth that is due at the very end of an emission out of it.
constexpr double kEpsilon = 1e-4;

double degrees(double radians) { return as_float(std::round(radians / kRadiansPerDegree * 1e4) / 1e4); }

Json range_of(double a, double b) {
    return a == b ? Json(as_float(a)) : Json::list({as_float(std::min(a, b)), as_float(std::max(a, b))});
}

/// Whether the rounding of its accumulator mostly brings a birth that falls exactly on a step into that step.
bool rounds_up(double rate) {
    int early = 0;
    double owed = 0;
    for (int step = 1; step <= 3 * kFramesPerSecond; ++step) {
        owed += 1 / kFramesPerSecond * rate;
        if (std::abs(owed - std::round(owed)) < 1e-9) early += owed > std::round(owed) ? 1 : -1;
        owed -= std::ceil(owed);
    }
    return early > 0;
}

/// Counts round up there, and to the nearest here.
Json burst_count(SystemImport& to, const Node& burst) {
    const Json count = value(to, burst["count"], concat("cycle * ", to.only_triggered ? 0 : to.duration));
    return count.is_number() ? Json(std::max(std::ceil(count.number()), 0.0)) : plus(count, 0.499);
}

/// The turns that a shape's point of emission has made by a birth, modulo `period`.
std::string phase(SystemImport& to, const Node& speed, int period) {
    const double average = speed ? mean(speed) : 1;
    std::string turns = concat("mod(", as_float(average), " * clock, ", period, ")");
    if (speed.is_object() && speed["type"].text() == "IntervalValue" && !value(to, speed).is_number())
        to.warn("the shape's speed is random, and is taken to be its mean");
    if (!speed.is_object() || speed["type"].text() != "PiecewiseBezier") return turns;

    // What it gains on a steady turn within a cycle.
    constexpr int kKeys = 32;
    Json keys = Json::list({Json::list({0, 0})});
    double gained = 0;
    for (int key = 1; key <= kKeys; ++key) {
        gained += (bezier_at(speed, (key - 0.5) / kKeys) - average) * to.duration / kKeys;
        keys.push_back(Json::list({1.0 * key / kKeys, as_float(gained)}));
    }
    return concat("mod(", turns, " + ", to.name("gained", {{"curve", keys}, {"over", "born"}}), ", ", period, ")");
}

/// Where round its shape a particle starts, from 0 to 1, or null for anywhere.
Json along(SystemImport& to, const Node& shape) {
    const double mode = shape["mode"].number_or(0);
    const double spread = shape["spread"].number_or(0);
    if (mode == 0 && spread <= 0) return {};

    const auto bursts = to.system["emissionBursts"].list_or_none();
    std::string base = mode == 0 ? "range(0, 1)" : phase(to, shape["speed"], mode == 2 ? 2 : 1);
    if (mode == 3 && !bursts.empty()) {
        const Json count = burst_count(to, bursts.front());
        if (!count.is_number()) to.warn("a burst whose count varies is not spread evenly round the shape");
        base = count.is_number() && count.number() > 0 ? concat("(index + 0.0001) / ", count.number()) : "range(0, 1)";
    }
    if (spread > 0) base = concat("floor(", base, " / ", spread, ") * ", spread);
    return mode == 2 ? concat("abs(", base, " - 1)") : base;
}

/// Its directions are shorter than 1 away from the rim, and lean less than its angle says.
void translate_cone(SystemImport& to, const Node& cone, const Json& speed) {
    const double thickness = cone["thickness"].number_or(1);
    const double angle = cone["angle"].number_or(kTurn / 12);
    const std::string reach =
        to.name("reach", thickness == 0 ? Json(1) : Json(concat("sqrt(range(", 1 - thickness, ", 1))")));
    const std::string launch = to.name("launch", speed);
    Json& shape = to.emitter["shape"];
    shape["type"] = "circle";
    shape["radius"] = concat(cone["radius"].number_or(10), " * ", reach);
    Json& motion = to.emitter["motion"];
    motion["speed"] = concat(launch, " * ", reach, " * sin(", angle, " * ", reach, ")");
    motion["velocity"] = Json::list({0, concat(launch, " * cos(", angle, " * ", reach, ")"), 0});
}

/// False if there is no surface to use.
bool translate_surface(SystemImport& to, const Node& shape) {
    const auto geometry = to.assets.find("geometries", shape["geometry"] ? shape["geometry"] : shape["mesh"]);
    std::vector<Vec3> corners;
    Json positions = Json::list();
    for (const auto& [corner, normal, uv] : geometry ? triangles_of(*geometry) : std::vector<Corner>()) {
        corners.push_back(to_public(corner));
        positions.push_back(to_y_up(as_float(corner.x), as_float(corner.y), as_float(corner.z)));
    }
    try {
        static_cast<void>(make_surface(corners, {}));
    } catch (const Error&) {
        to.warn("the mesh_surface shape has no geometry that can be used, so particles start at one point");
        return false;
    }
    to.emitter["shape"] = {{"type", "mesh"}, {"positions", positions}};
    return true;
}

void translate_grid(SystemImport& to, const Node& grid) {
    const double width = grid["width"].number_or(1);
    const double height = grid["height"].number_or(1);
    const double columns = std::clamp(std::round(grid["column"].number_or(10)), 1.0, 1024.0);
    const double rows = std::clamp(std::round(grid["row"].number_or(10)), 1.0, 1024.0);
    to.emitter["shape"] = {{"type", "grid"},
                           {"size", Json::list({as_float(width), as_float(height)})},
                           {"columns", columns},
                           {"rows", rows}};
    // Its points are the cells' corners, and ours their centres.
    const vec3 scale = to.world_space ? to.scale : vec3(1);
    to.emitter["motion"]["offset"] =
        to_y_up(as_float(-width / columns / 2 * scale.x), as_float(-height / rows / 2 * scale.y), 0.0);
}

}  // namespace

double steps_before(double seconds) {
    constexpr double kMaxCountedSeconds = 100;
    if (seconds > kMaxCountedSeconds) return std::ceil(seconds * kFramesPerSecond);
    static const std::vector<double> clocks = [] {
        std::vector<double> sums = {0};
        while (sums.back() < kMaxCountedSeconds) sums.push_back(sums.back() + (1 / kFramesPerSecond));
        return sums;
    }();
    return static_cast<double>(std::ranges::lower_bound(clocks, seconds) - clocks.begin());
}

void translate_emission(SystemImport& to) {
    const Node& system = to.system;
    const bool loop = system["looping"].boolean_or(true);
    Json emit = {{"duration", as_float(to.duration)}, {"loop", loop}, {"bursts", Json::list()}};
    if (to.only_triggered || !loop) {
        // A rate runs for whole steps. What a sub-emitter gathers in its last one is never born.
        const double steps =
            to.only_triggered ? steps_before(to.duration) - 1 : steps_before(std::nextafter(to.duration, 1e9));
        emit["duration"] = as_float(std::max((steps / kFramesPerSecond) - kEpsilon, kEpsilon));
        emit["loop"] = false;
    }
    const auto add_rate = [&](const char* key, const Node& generator) {
        if (const Json rate = value(to, generator); !rate.is_number() || rate.number() > 0) emit[key] = rate;
    };
    add_rate("rate", system["emissionOverTime"]);
    add_rate("perMetre", system["emissionOverDistance"]);
    if (emit.contains("rate")) {
        emit["immediate"] = true;
        if (emit["rate"].is_number() && rounds_up(mean(system["emissionOverTime"])))
            emit["rate"] = times(emit["rate"], 1.0005);
    }
    if (loop && system["prewarm"].boolean_or(false)) emit["prewarm"] = as_float(to.duration);
    // A burst's `cycle` and `interval` have no effect in three.quarks.
    for (const Node& burst : system["emissionBursts"].list_or_none()) {
        const double steps = steps_before(burst["time"].number_or(0));
        const double time = as_float(steps / kFramesPerSecond);
        if (to.only_triggered ? steps >= steps_before(to.duration) : loop && time >= as_float(to.duration)) continue;
        emit["bursts"].push_back({{"time", time}, {"count", burst_count(to, burst)}});
        if (const double chance = burst["probability"].number_or(1); chance < 1)
            emit["bursts"].items().back()["probability"] = std::max(chance, 0.0);
    }
    to.emitter["emit"] = emit;
}

void translate_shape(SystemImport& to, const Json& speed) {
    constexpr auto kTypes = std::to_array<std::string_view>(
        {"point", "circle", "sphere", "hemisphere", "cone", "donut", "rectangle", "grid", "mesh_surface"});
    const Node shape = to.system["shape"];
    const std::string_view type = kTypes[shape["type"].choice(kTypes)];
    to.emitter["motion"]["speed"] = speed;
    if (type == "point") {
        to.emitter["motion"]["speed"] = times(speed, "range(0, 1) ^ (1 / 3)");  // Uniform inside the unit ball.
    } else if (type == "grid") {
        translate_grid(to, shape);
    } else if (type == "mesh_surface") {
        if (!translate_surface(to, shape)) to.emitter["shape"] = {{"type", "cone"}, {"radius", 0}, {"angle", 0}};
    } else {
        // Its radii are uniform along a line, not by area, so they are drawn here for a shape with no thickness.
        const double radius = shape["radius"].number_or(10);
        const double hollow = 1 - shape["thickness"].number_or(1);
        Json out = {{"type", type == "donut" ? "torus" : type}, {"thickness", 0}};
        if (type == "rectangle") {
            const std::string shrink = to.name("shrink", range_of(hollow, 1));
            out["size"] = Json::list({concat(shape["width"].number_or(10), " * ", shrink),
                                      concat(shape["height"].number_or(10), " * ", shrink)});
        } else {
            const double tube = shape["donutRadius"].number_or(radius / 5);
            out["radius"] = range_of(type == "donut" ? radius : radius * hollow, radius);
            if (type == "donut") out["tube"] = range_of(tube * hollow, tube);
            out["arc"] = degrees(shape["arc"].number_or(kTurn));
        }
        if (Json place = along(to, shape); !place.is_null()) out["along"] = std::move(place);
        to.emitter["shape"] = out;
        if (type == "cone") translate_cone(to, shape, speed);
    }

    // In world space a node's scale enlarges the shape and the sprites, but not the speed.
    if (to.scale == vec3(1)) return;
    (to.world_space ? to.emitter["shape"]["scale"] : to.emitter["scale"]) =
        list_of({to.scale.x, to.scale.z, to.scale.y});
}

}  // namespace brazier::quarks
