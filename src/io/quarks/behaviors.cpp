// What a particle is born with, and what happens to it.
#include <algorithm>

#include "io/quarks/translation.h"

namespace brazier::quarks {
namespace {

constexpr double kDegreesPerRadian = 1 / kRadiansPerDegree;
constexpr double kStepsPerSecond = 60;

using Triple = std::array<Out, 3>;

class Behaviors {
public:
    Behaviors(Translation& to, const Out& speed) : to_(to), speed_(speed) {}

    void translate() {
        for (const Node& behavior : to_.system["behaviors"].list_or_none()) add(behavior, behavior["type"].text());
        write_size();
        write_color();

        const Node rotation = to_.system["startRotation"];
        const std::string_view type = rotation.is_object() ? rotation["type"].text() : "";
        const bool is_angle = type != "AxisAngle" && type != "Euler" && type != "RandomQuat";
        if (is_angle) to_.emitter["angle"] = times(value(to_, rotation, "born"), kDegreesPerRadian);
        if (limit_above_zero_ && (motion().contains("gravity") || motion().contains("force"))) {
            to_.warn("LimitSpeedOverLife above zero, with a force, needs simulation; it is approximated by drag");
        }
    }

private:
    Out& motion() { return to_.emitter["motion"]; }

    void add(const Node& behavior, std::string_view type) {
        if (type == "ColorOverLife" || type == "ColorBySpeed") {
            color_ = color(to_, behavior["color"], domain(behavior));
            if (behavior["color"]["type"].text() == "RandomColor")
                to_.warn("RandomColor in ", type, " keeps one colour, and does not flicker");
        } else if (type == "SizeOverLife" || type == "SizeBySpeed") {
            size_ = sizes(behavior["size"], domain(behavior));
        } else if (type == "RotationOverLife" || type == "RotationBySpeed") {
            const Out spin = times(value(to_, behavior["angularVelocity"], domain(behavior)), kDegreesPerRadian);
            to_.emitter["spin"] = plus(to_.emitter["spin"], spin);
        } else if (type == "SpeedOverLife") {
            motion()["speedOverLife"] = value(to_, behavior["speed"]);
        } else if (type == "ForceOverLife") {
            accelerate("gravity", {value(to_, behavior["x"]), value(to_, behavior["y"]), value(to_, behavior["z"])});
        } else if (type == "ApplyForce") {
            apply_force(behavior);
        } else if (type == "LimitSpeedOverLife") {
            limit_speed(behavior);
        } else if (type == "OrbitOverLife") {
            orbit(behavior);
        } else if (type == "Noise") {
            noise(behavior);
        } else if (type == "ChangeEmitDirection") {
            motion()["scatter"] = times(value(to_, behavior["angle"]), kDegreesPerRadian);
        } else if (type != "FrameOverLife") {  // That one is the sprite's.
            to_.warn("the behaviour ", in_quotes(type), " is not supported, and is left out");
        }
    }

    /// A "by speed" behaviour runs over the speed at birth.
    std::string domain(const Node& behavior) {
        const Node range = behavior["speedRange"];
        if (!range) return {};
        const double low = range["a"].number();
        const double span = range["b"].number() - low;
        return span == 0 ? "0"
                         : concat("(", speed_.is_string() ? speed_.get<std::string>() : speed_.dump(), " - ", low,
                                  ") / ", span);
    }

    /// One value, or one for each axis.
    std::vector<Out> sizes(const Node& generator, std::string_view over) {
        if (!generator.is_object() || generator["type"].text() != "Vector3Function")
            return {value(to_, generator, over)};
        return {value(to_, generator["x"], over), value(to_, generator["y"], over), value(to_, generator["z"], over)};
    }

    void write_size() {
        const vec3 scale = glm::abs(to_.scale);
        const bool uniform = std::abs(scale.x - scale.y) + std::abs(scale.x - scale.z) <= 1e-5F * scale.x;
        const std::vector<Out> of_node =
            uniform ? std::vector<Out>{tidy(scale.x)} : std::vector<Out>{tidy(scale.x), tidy(scale.y), tidy(scale.z)};
        Out size = 1;
        Triple proportions = {1, 1, 1};
        for (const std::vector<Out>& factor : {of_node, sizes(to_.system["startSize"], "born"), size_}) {
            if (factor.size() == 1) size = times(size, factor[0]);
            for (std::size_t axis = 0; axis < 3 && factor.size() == 3; ++axis)
                proportions[axis] = times(proportions[axis], factor[axis]);
        }
        to_.emitter["size"] = size;
        if (proportions != Triple{1, 1, 1}) to_.emitter["proportions"] = proportions;
    }

    void write_color() {
        // The start colour runs over seconds, not the cycle, and goes back to its first key after one of them.
        const std::string seconds = concat("born * ", to_.duration);
        const Out start = color(to_, to_.system["startColor"],
                                to_.duration > 1 ? concat(seconds, " * step(", seconds, ", 1)") : seconds);
        to_.emitter["color"] = color_.is_null() ? start : Out{{"product", Out::array({start, color_})}};
    }

    void accelerate(const char* key, const Triple& by) {
        if (by == Triple{0, 0, 0}) return;
        for (std::size_t axis = 0; axis < 3; ++axis) motion()[key][axis] = plus(motion()[key][axis], by[axis]);
    }

    void apply_force(const Node& behavior) {
        Out size = value(to_, behavior["magnitude"] ? behavior["magnitude"] : behavior["force"], "0");
        if (!size.is_number()) size = to_.name("push", size);
        const auto direction = behavior["direction"].list(3, 3);
        const auto part = [&](int axis) { return times(size, direction[axis].number()); };
        if (to_.world_space) {
            accelerate("gravity", {part(0), part(1), part(2)});
        } else {
            accelerate("force", upright(part(0), part(1), part(2)));
        }
    }

    void limit_speed(const Node& behavior) {
        const double lost_each_step = std::clamp(20 * behavior["dampen"].number() / kStepsPerSecond, 0.0, 0.99);
        if (lost_each_step == 0) return;
        // three.quarks slows a particle before it moves it, so this drag, not the rate of decay, carries it as far.
        motion()["drag"] = plus(motion()["drag"], tidy(kStepsPerSecond * lost_each_step / (1 - lost_each_step)));
        const Out limit = value(to_, behavior["speed"], "0.5");
        if (limit.is_object())
            to_.warn("LimitSpeedOverLife with a curve needs simulation; its limit at mid-life is used throughout");
        if (limit == 0) return;
        motion()["cruise"] = limit;
        limit_above_zero_ = true;
    }

    void orbit(const Node& behavior) {
        const auto items = behavior["axis"] ? behavior["axis"].list(3, 3) : std::vector<Node>();
        const vec3 axis = items.empty() ? vec3(0, 1, 0) : vec3(items[0].number(), items[1].number(), items[2].number());
        if (glm::length(axis) < 1e-6F) return;
        motion()["orbit"] = times(value(to_, behavior["orbitSpeed"]), kDegreesPerRadian);
        motion()["orbitAxis"] = upright(tidy(axis.x), tidy(axis.y), tidy(axis.z));
        if (speed_ != 0 || to_.world_space)
            to_.warn(
                "OrbitOverLife turns each particle's whole path about the emitter, so speed across the axis spirals "
                "outward");
    }

    void noise(const Node& behavior) {
        // The spread of its simplex noise over that of ours.
        constexpr double kGain = 1.4;
        const Out amount = value(to_, behavior["positionAmount"]);
        if (!amount.is_number() || amount > 0) {
            motion()["noise"] = {{"amplitude", times(times(value(to_, behavior["power"]), amount), kGain)},
                                 {"frequency", value(to_, behavior["frequency"], "t")}};
        }
        if (const Out turning = value(to_, behavior["rotationAmount"]); !turning.is_number() || turning > 0) {
            to_.warn("the rotationAmount of Noise is not supported, and is left out");
        }
    }

    Translation& to_;
    const Out& speed_;
    // Of each of these kinds, only the last behaviour counts.
    Out color_;
    std::vector<Out> size_;
    bool limit_above_zero_ = false;
};

}  // namespace

void translate_behaviors(Translation& to, const Out& speed) { Behaviors(to, speed).translate(); }

}  // namespace brazier::quarks
