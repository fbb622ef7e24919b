// When a system gives birth, and where.
#include <algorithm>

#include "formats/quarks/geometry.h"
#include "formats/quarks/javascript/coercion.h"
#include "formats/quarks/translation.h"

namespace brazier::quarks {
namespace {

/// Keeps a birth that is due at the very end of an emission out of it.
constexpr double kEpsilon = 1e-4;

double degrees(double radians) { return as_float(std::round(radians / kRadiansPerDegree * 1e4) / 1e4); }

Json drawn_between(const Json& a, const Json& b) {
    if (a == b) return a;
    return a.is_number() && b.is_number() && a.number() > b.number() ? Json::list({b, a}) : Json::list({a, b});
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
    if (const auto [low, high] = range_of(speed); type_of(speed) == "IntervalValue" && low != high)
        return concat("mod(mix(", low, ", ", high, ", playRandom) * bornAt, ", period, ")");
    if (type_of(speed) != "PiecewiseBezier") return turns;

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
    // A birth that is in no burst has a count of 0, and takes the phase.
    if (mode == 3 && !bursts.empty()) base = concat("((index + 0.0001) / count + step(count, 0.5) * ", base, ")");
    if (spread > 0) base = concat("floor(", base, " / ", spread, ") * ", spread);
    return mode == 2 ? concat("abs(", base, " - 1)") : base;
}

/// Its directions are shorter than 1 away from the rim, and lean less than its angle says.
void translate_cone(SystemImport& to, const Node& cone, const Json& speed) {
    const double thickness = cone["thickness"].number_or(1);
    const std::string angle = term(to, cone["angle"], kTurn / 12);
    const std::string reach =
        to.name("reach", thickness == 0 ? Json(1) : Json(concat("sqrt(range(", 1 - thickness, ", 1))")));
    const std::string launch = to.name("launch", speed);
    Json& shape = to.emitter["shape"];
    shape["type"] = "circle";
    shape["radius"] = concat(term(to, cone["radius"], 10), " * ", reach);
    Json& motion = to.emitter["motion"];
    motion["speed"] = concat(launch, " * ", reach, " * sin(", angle, " * ", reach, ")");
    motion["velocity"] = Json::list({0, concat(launch, " * cos(", angle, " * ", reach, ")"), 0});
}

/// False if there is no surface to use.
bool translate_surface(SystemImport& to, const Node& shape) {
    constexpr std::string_view kAtOnePoint = "its particles start at one point";
    const Node uuid = shape["geometry"] ? shape["geometry"] : shape["mesh"];
    const auto geometry = to.asset(Table::Geometries, uuid, kAtOnePoint);
    const auto surface = geometry ? triangles_of(to, *geometry) : std::nullopt;
    if (surface && surface->size() > 0) {
        to.emitter["shape"] = mesh_of(to, *surface, kToYUp, VertexParts::Positions);
        return true;
    }
    if (surface || uuid_of(uuid).empty()) to.warn("its mesh_surface shape has no triangles, so ", kAtOnePoint);
    return false;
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
    const Json scale = to.world_space ? shape_scale(to) : list_of(vec3(1));
    to.emitter["motion"]["offset"] =
        Json::list({times(scale[0], -width / columns / 2), 0, times(scale[2], height / rows / 2)});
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
    const bool loop = to.flag(system["looping"], true);
    Json emit = {{"duration", as_float(to.duration)}, {"loop", loop}, {"bursts", Json::list()}};
    if (to.only_triggered || !loop) {
        // A rate runs for whole steps. What a sub-emitter gathers in its last one is never born.
        const double steps =
            to.only_triggered ? steps_before(to.duration) - 1 : steps_before(std::nextafter(to.duration, 1e9));
        emit["duration"] = as_float(std::max((steps / kFramesPerSecond) - kEpsilon, kEpsilon));
        emit["loop"] = false;
    }
    const auto add_rate = [&emit](const char* key, const Json& rate) {
        if (!rate.is_number() || rate.number() > 0) emit[key] = rate;
    };
    add_rate("rate", value(to, system["emissionOverTime"]));
    add_rate("perMetre", times(to.play_scale, value(to, system["emissionOverDistance"])));
    if (emit.contains("rate")) {
        emit["immediate"] = true;
        if (emit["rate"].is_number() && rounds_up(mean(system["emissionOverTime"])))
            emit["rate"] = times(emit["rate"], 1.0005);
    }
    if (loop && to.flag(system["prewarm"])) emit["prewarm"] = as_float(to.duration);
    // A burst's `cycle` and `interval` have no effect in three.quarks.
    double steps = 0;
    for (const Node& burst : system["emissionBursts"].list_or_none()) {
        // They fire in the order of their list, so each waits for the one before.
        steps = std::max(steps, steps_before(std::min(burst["time"].number_or(0), kMaxSeconds)));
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
        const Json radius = scalar(to, shape["radius"], 10);
        const double hollow = 1 - shape["thickness"].number_or(1);
        Json out = {{"type", type == "donut" ? "torus" : type}, {"thickness", 0}};
        if (type == "rectangle") {
            const std::string shrink = to.name("shrink", drawn_between(as_float(hollow), 1.0));
            out["size"] = Json::list({concat(term(to, shape["width"], 10), " * ", shrink),
                                      concat(term(to, shape["height"], 10), " * ", shrink)});
        } else {
            const Json tube = scalar(to, shape["donutRadius"], shape["radius"].number_or(10) / 5);
            out["radius"] = drawn_between(times(radius, type == "donut" ? 1 : hollow), radius);
            if (type == "donut") out["tube"] = drawn_between(times(tube, hollow), tube);
            out["arc"] = degrees(shape["arc"].number_or(kTurn));
        }
        if (Json place = along(to, shape); !place.is_null()) out["along"] = std::move(place);
        to.emitter["shape"] = out;
        if (type == "cone") translate_cone(to, shape, speed);
    }

    // In world space a node's scale enlarges the shape and the sprites, but not the speed.
    if (to.world_space && (to.grows || to.scale != vec3(1) || to.growth != 1))
        to.emitter["shape"]["scale"] = shape_scale(to);
}

}  // namespace brazier::quarks
