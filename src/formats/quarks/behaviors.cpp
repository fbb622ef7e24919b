// What a particle is born with, and what happens to it.
#include <algorithm>

#include "formats/quarks/translation.h"

namespace brazier::quarks {
namespace {

using Triple = std::array<Json, 3>;

constexpr auto kTranslatedElsewhere = std::to_array<std::string_view>(
    {"FrameOverLife", "Rotation3DOverLife", "WidthOverLength", "EmitSubParticleSystem"});

constexpr const char* kPastFirstFrame = "step(0.008, age)";

class Behaviors {
public:
    Behaviors(SystemImport& to, const Json& speed) : to_(to), speed_(speed) {}

    void translate() {
        for (const Node& behavior : to_.system["behaviors"].list_or_none()) add(behavior, type_of(behavior));
        write_size();
        write_color();
        if (to_.emitter["angle"].is_null()) to_.emitter["angle"] = 0;

        const Node rotation = to_.system["startRotation"];
        const std::string_view type = type_of(rotation);
        const bool is_angle = type != "AxisAngle" && type != "Euler" && type != "RandomQuat";
        if (is_angle && has_angle())
            to_.emitter["angle"] = plus(to_.emitter["angle"], times(value(to_, rotation, "born"), kDegreesPerRadian));
    }

private:
    [[nodiscard]] bool has_angle() const { return to_.mode != Mode::Mesh && to_.mode != Mode::Trail; }

    void add(const Node& behavior, std::string_view type) {
        if (type == "ColorOverLife" || type == "ColorBySpeed") {
            color_ = color(to_, behavior["color"], domain(behavior));
            if (type_of(behavior["color"]) == "RandomColor") {
                // Drawn again at each step.
                const Json& ends = color_["between"];
                color_ = Json{{"gradient", Json::list({Json::list({0, ends[0]}), Json::list({1, ends[1]})})},
                              {"over", "fract(7 * noise(floor(60 * age) + 0.5))"}};
            }
            if (to_.lags)
                color_ = Json{{"gradient", Json::list({Json::list({0, "#ffffff"}), Json::list({1, color_})})},
                              {"over", kPastFirstFrame}};
        } else if (type == "SizeOverLife" || type == "SizeBySpeed") {
            size_ = sizes(behavior["size"], domain(behavior));
            if (to_.lags) {
                for (Json& factor : size_)
                    factor = plus(times(factor, kPastFirstFrame), concat("1 - ", kPastFirstFrame));
            }
        } else if (type == "RotationOverLife" || type == "RotationBySpeed") {
            const Json spin = times(value(to_, behavior["angularVelocity"], domain(behavior)), kDegreesPerRadian);
            if (!has_angle()) return;
            to_.emitter["spin"] = plus(to_.emitter["spin"], spin);
            to_.pay_for(to_.emitter["spin"]);
        } else if (type == "Noise") {
            noise(behavior);
        } else if (std::ranges::find(kTranslatedElsewhere, type) == kTranslatedElsewhere.end() &&
                   !translate_force(to_, behavior, speed_)) {
            to_.warn("the behaviour ", in_quotes(type), " is not known, and is left out");
        }
    }

    /// A "by speed" behaviour runs over the speed at birth.
    std::string domain(const Node& behavior) {
        const Node range = behavior["speedRange"];
        if (!range) return to_.lags && !behavior["angularVelocity"] ? "(60 * age - 1) / (60 * life - 1)" : "";
        const double low = range["a"].number();
        const double span = range["b"].number() - low;
        return span == 0 ? "0"
                         : concat("(", speed_.is_text() ? speed_.text() : speed_.compact(), " - ", low, ") / ", span);
    }

    /// One value, or one for each axis.
    std::vector<Json> sizes(const Node& generator, std::string_view over) {
        if (type_of(generator) != "Vector3Function") return {value(to_, generator, over)};
        return {value(to_, generator["x"], over), value(to_, generator["y"], over), value(to_, generator["z"], over)};
    }

    void write_size() {
        const std::vector<Json> of_node = node_scale(to_, to_.world_space ? "bornAt" : "time");
        Json size = 1;
        Triple proportions = {1, 1, 1};
        for (const std::vector<Json>& factor : {of_node, sizes(to_.system["startSize"], "born"), size_}) {
            if (factor.size() == 1) size = times(size, factor[0]);
            for (std::size_t axis = 0; axis < 3 && factor.size() == 3; ++axis)
                proportions[axis] = times(proportions[axis], factor[axis]);
        }
        to_.emitter["size"] = size;
        if (proportions != Triple{1, 1, 1}) to_.emitter["proportions"] = proportions;
    }

    void write_color() {
        // The start colour runs over seconds, not the cycle, and goes back to its first key after one of them.
        const std::string seconds = concat("born * ", to_.only_triggered ? 0 : to_.duration);
        const Json start = color(to_, to_.system["startColor"],
                                 to_.duration > 1 ? concat(seconds, " * step(", seconds, ", 1)") : seconds);
        to_.emitter["color"] = color_.is_null() ? start : Json{{"product", Json::list({start, color_})}};
    }

    void noise(const Node& behavior) {
        const Json amount = value(to_, behavior["positionAmount"]);
        if (!amount.is_number() || amount.number() > 0) {
            // Its simplex noise wanders three times as fast as ours. This is its spread over ours, as measured.
            const std::string frequency = to_.name("frequency", value(to_, behavior["frequency"], "t"));
            constexpr std::array<std::array<double, 2>, 7> kGain = {
                {{0, 2}, {0.3, 1.8}, {0.42, 1.3}, {0.65, 1.8}, {0.9, 1.8}, {1.2, 1.15}, {1.4, 1.5}}};
            const Json gain = {{"curve", kGain}, {"over", concat("age * ", frequency)}};
            to_.emitter["motion"]["noise"] = {{"amplitude", times(times(value(to_, behavior["power"]), amount), gain)},
                                              {"frequency", concat("3 * ", frequency)}};
        }
        // The turning is worked out from their means.
        if (mean(behavior["rotationAmount"]) > 0) to_.live.pin(behavior);
        const double turning = mean(behavior["rotationAmount"]) * mean(behavior["power"]) * 180;
        if (turning <= 0 || !has_angle()) return;
        // There it is added at every step. Such a sum wanders as this does, for a wavelength or two.
        const double frequency = std::max(mean(behavior["frequency"]), 0.1);
        to_.emitter["angle"] = plus(to_.emitter["angle"],
                                    concat(as_float(turning * kFramesPerSecond * 0.4 / frequency), " * min(age * ",
                                           as_float(frequency), ", 1) * noise(age * ", as_float(frequency / 2), ")"));
    }

    SystemImport& to_;
    const Json& speed_;
    // Of each of these kinds, only the last behaviour counts.
    Json color_;
    std::vector<Json> size_;
};

}  // namespace

void translate_behaviors(SystemImport& to, const Json& speed) { Behaviors(to, speed).translate(); }

}  // namespace brazier::quarks
