// The behaviours that move a particle.
#include <algorithm>

#include "formats/quarks/translation.h"

namespace brazier::quarks {
namespace {

using Triple = std::array<Json, 3>;

/// Whether anything but the launch decides a particle's velocity.
bool has_forces(SystemImport& to) {
    return std::ranges::any_of(to.system["behaviors"].list_or_none(), [&to](const Node& behavior) {
        const std::string_view type = type_of(behavior);
        if (type != "ForceOverLife") return type == "ApplyForce" || type == "GravityForce" || type == "TurbulenceField";
        return value(to, behavior["x"]) != 0 || value(to, behavior["y"]) != 0 || value(to, behavior["z"]) != 0;
    });
}

/// From the space that a system is simulated in to the play's.
glm::mat4 space_of(const SystemImport& to) { return to.world_space ? glm::mat4(1) : to.matrix; }

/// Of a length in that space.
double unit_of(const SystemImport& to) {
    const vec3 scale = glm::abs(to.scale);
    return to.world_space ? 1 : (scale.x + scale.y + scale.z) / 3;
}

void accelerate(Json& motion, const char* key, const Triple& by) {
    if (by == Triple{0, 0, 0}) return;
    for (std::size_t axis = 0; axis < 3; ++axis) motion[key][axis] = plus(motion[key][axis], by[axis]);
}

void add_gravity(const SystemImport& to, Json& motion, Triple by) {
    for (Json& part : by) part = times(part, reciprocal(to.play_scale));
    accelerate(motion, "gravity", by);
}

/// A world-space system's fields stay where they are as its node moves.
void add_field(const SystemImport& to, Json& motion, Json field) {
    if (to.is_carried && to.world_space) field["space"] = "world";
    motion["fields"].push_back(std::move(field));
}

void attract(SystemImport& to, const Node& behavior, Json& motion) {
    Json center = list_of(vec3(space_of(to) * vec4(read_vector(behavior["center"], {}), 1)));
    if (to.is_carried && space_of(to) == glm::mat4(1) && behavior["center"]) {
        const auto axes = behavior["center"].list(3);
        center = Json::list({scalar(to, axes[0]), scalar(to, axes[1]), scalar(to, axes[2])});
    }
    add_field(to, motion,
              {{"type", "attractor"},
               {"position", center},
               {"strength", times(scalar(to, behavior["magnitude"]), std::pow(unit_of(to), 3))},
               {"falloff", 2},
               {"radius", 0}});
}

void apply_force(SystemImport& to, const Node& behavior, Json& motion) {
    Json size = value(to, behavior["magnitude"] ? behavior["magnitude"] : behavior["force"], "0");
    if (!size.is_number()) size = to.name("push", size);
    const auto direction = behavior["direction"].list(3, 3);
    const auto part = [&](int axis) { return times(size, scalar(to, direction[axis])); };
    if (to.world_space) {
        add_gravity(to, motion, {part(0), part(1), part(2)});
    } else {
        accelerate(motion, "force", to_y_up(part(0), part(1), part(2)));
    }
}

void limit_speed(SystemImport& to, const Node& behavior, Json& motion) {
    const double lost_each_step = std::clamp(20 * behavior["dampen"].number() / kFramesPerSecond, 0.0, 0.99);
    if (lost_each_step == 0) return;
    const Json limit = times(value(to, behavior["speed"], "t"), unit_of(to));
    if (limit != 0 && (limit.is_object() || has_forces(to))) {
        motion["speedLimit"] = limit;
        motion["damping"] = as_float(kFramesPerSecond * lost_each_step);
        return;
    }
    // three.quarks slows a particle before it moves it, so this drag, not the rate of decay, carries it as far.
    motion["drag"] = plus(motion["drag"], as_float(kFramesPerSecond * lost_each_step / (1 - lost_each_step)));
    if (limit != 0) motion["cruise"] = value(to, behavior["speed"]);
}

void orbit(SystemImport& to, const Node& behavior, const Json& launch_speed, Json& motion) {
    const vec3 axis = read_vector(behavior["axis"], {0, 1, 0});
    if (glm::length(axis) < 1e-6F) return;
    const Json speed = times(value(to, behavior["orbitSpeed"]), kDegreesPerRadian);
    // It turns positions and not velocities, so only a particle at rest keeps to a closed form.
    if (launch_speed == 0 && !to.world_space && !has_forces(to) && !motion.contains("orbit")) {
        motion["orbit"] = speed;
        motion["orbitAxis"] = to_y_up(as_float(axis.x), as_float(axis.y), as_float(axis.z));
        return;
    }
    const glm::mat4 space = space_of(to);
    add_field(to, motion,
              {{"type", "vortex"},
               {"position", list_of(vec3(space[3]))},
               {"axis", list_of(mat3(space) * axis)},
               {"speed", speed}});
}

void turbulence(const SystemImport& to, const Node& behavior, Json& motion) {
    // At this share of its strength, ours spreads particles as far as its simplex noise does.
    constexpr float kGain = 0.19F;
    const auto unit = static_cast<float>(unit_of(to));
    const vec3 pace = read_vector(behavior["timeScale"], vec3(0));
    motion["fields"].push_back(
        {{"type", "turbulence"},
         {"size", list_of(read_vector(behavior["scale"], vec3(1)) * unit)},
         {"strength", list_of(read_vector(behavior["velocityMultiplier"], vec3(1)) * unit * kGain)},
         {"speed", as_float((pace.x + pace.y + pace.z) / 3)},
         {"octaves", std::clamp(std::ceil(behavior["octaves"].number_or(1)), 1.0, 6.0)}});
}

}  // namespace

bool translate_force(SystemImport& to, const Node& behavior, const Json& speed) {
    const std::string_view type = type_of(behavior);
    // A copy, as naming a value moves the emitter's members.
    Json motion = to.emitter["motion"];
    to.pay_for(motion);
    if (type == "SpeedOverLife") {
        motion["speedOverLife"] = value(to, behavior["speed"]);
    } else if (type == "ForceOverLife") {
        add_gravity(to, motion, {value(to, behavior["x"]), value(to, behavior["y"]), value(to, behavior["z"])});
    } else if (type == "ApplyForce") {
        apply_force(to, behavior, motion);
    } else if (type == "LimitSpeedOverLife") {
        limit_speed(to, behavior, motion);
    } else if (type == "OrbitOverLife") {
        orbit(to, behavior, speed, motion);
    } else if (type == "GravityForce") {
        attract(to, behavior, motion);
    } else if (type == "TurbulenceField") {
        turbulence(to, behavior, motion);
    } else if (type == "ChangeEmitDirection") {
        motion["scatter"] = times(value(to, behavior["angle"]), kDegreesPerRadian);
    } else {
        return false;
    }
    if (!to.pinned) to.emitter["motion"] = std::move(motion);
    return true;
}

}  // namespace brazier::quarks
