#include "support/random_effect.h"

#include "support/dice.h"
#include "support/support.h"

namespace brazier::test {
namespace {

/// Each call is a statement of its own, since compilers evaluate arguments in different orders.
class Author {
public:
    Author(std::uint32_t seed, Tier tier) : dice_(seed), simulates_(tier == Tier::Simulated) {}

    std::string effect() {
        std::string emitters = emitter();
        while (dice_.one_in(2)) emitters += ",\n" + emitter();
        if (simulates_) emitters += ",\n" + child();
        return effect_file(emitters,
                           concat(R"("colorSpace": ")", dice_.among({"srgb", "linear", "display"}),
                                  R"(", "parameters": {"power": {"default": 1, "max": 2}, "tint": "#fa3"},)"));
    }

private:
    using Maker = std::function<std::string()>;

    /// A list's or object's parts. Those with a key may be left out.
    std::string some(std::initializer_list<std::pair<const char*, Maker>> fields, std::string always = {}) {
        for (const auto& [key, make] : fields) {
            if (dice_.one_in(2)) always += concat(always.empty() ? "\"" : ", \"", key, "\": ", make());
        }
        return "{" + always + "}";
    }

    static std::string list(int count, const Maker& make) {
        std::string items = make();
        while (--count > 0) items += ", " + make();
        return "[" + items + "]";
    }

    Maker number(double low, double high) {
        return [=, this] { return concat(dice_.between(low, high)); };
    }

    static Maker vector(const Maker& part) {
        return [part] { return list(3, part); };
    }

    Maker word(std::initializer_list<const char*> words) {
        return [chosen = dice_.among(words)] { return concat("\"", chosen, "\""); };
    }

    std::string curve(double low, double high) {
        std::string keys = concat("[0, ", dice_.between(low, high), "]");
        for (const double x : {dice_.between(0.2, 0.8), 1.0}) {
            keys += concat(", [", x, ", ", dice_.between(low, high));
            keys += concat(", \"", dice_.among({"linear", "quadOut", "sineInOut", "cubicIn"}), "\"]");
        }
        return R"({"curve": [)" + keys + "]}";
    }

    /// From `low` to `high`, by a share from 0 to 1 that is one of `shares`.
    std::string formula(double low, double high, std::initializer_list<const char*> shares) {
        std::string share = dice_.among(shares);
        if (dice_.one_in(2)) share = concat("(", share, ") * (", dice_.among(shares), ")");
        return concat("\"mix(", low, ", ", high, ", ", share, ")\"");
    }

    Maker at_birth(double low, double high) {
        return [=, this] {
            switch (dice_.below(4)) {
                case 0: return number(low, high)();
                case 1: return list(2, number(low, high));
                case 2: return curve(low, high);
                default:
                    return formula(low, high, {"random", "power / 2", "born", "range(0, 1) ^ 2", "abs(sin(index))"});
            }
        };
    }

    Maker in_life(double low, double high) {
        return [=, this] {
            if (dice_.one_in(2)) return at_birth(low, high)();
            return formula(low, high,
                           {"t", "smoothstep(0.2, 0.9, t)", "exp(-age)", "0.5 + 0.5 * sin(3 * clock + random)",
                            "abs(noise(2 * age))", "power / 2"});
        };
    }

    Maker summed(double low, double high) {
        return [=, this] { return dice_.one_in(2) ? curve(low, high) : list(2, number(low, high)); };
    }

    std::string emission(bool is_population) {
        if (is_population) return concat(R"({"count": )", 1 + dice_.below(30), "}");
        const std::string births =
            dice_.one_in(2) ? R"("rate": )" + (dice_.one_in(2) ? curve(5, 40) : formula(5.03, 40.1, {"power / 2"}))
                            : R"("perMetre": 7)";
        const Maker bursts = [this] {
            return "[" +
                   some({{"time", number(0, 0.4)}, {"probability", number(0.5, 1)}},
                        concat(R"("count": )", 1 + dice_.below(20))) +
                   "]";
        };
        return some({{"bursts", bursts},
                     {"duration", number(0.5, 2)},
                     {"delay", number(0, 0.5)},
                     {"prewarm", number(0, 1)},
                     {"until", number(1, 4)},
                     {"loop", [] { return "false"; }}},
                    births);
    }

    std::string shape() {
        const std::string type = dice_.among({"sphere", "hemisphere", "cone", "circle", "torus", "box"});
        const std::string named = R"("type": ")" + type + '"';
        if (type == "box") return some({{"size", vector(at_birth(0, 2))}, {"thickness", at_birth(0, 1)}}, named);
        return some({{"radius", at_birth(0.1, 2)},
                     {"arc", at_birth(10, 360)},
                     {"thickness", at_birth(0, 1)},
                     {"along", at_birth(0, 1)},
                     {"scale", vector(at_birth(0.5, 2))}},
                    named);
    }

    std::string motion() {
        const Maker wobble = [this] { return some({{"amplitude", in_life(0, 0.5)}, {"frequency", at_birth(0.2, 2)}}); };
        return some({{"speed", at_birth(-2, 4)},
                     {"velocity", vector(at_birth(-2, 2))},
                     {"scatter", at_birth(0, 90)},
                     {"drag", at_birth(0, 3)},
                     {"gravity", summed(-5, 10)},
                     {"force", vector(summed(-3, 3))},
                     {"orbit", summed(-200, 200)},
                     {"speedOverLife", [this] { return curve(0, 2); }},
                     {"offset", vector(in_life(-1, 1))},
                     {"sway", wobble},
                     {"noise", wobble}},
                    simulates_ ? R"("fields": )" + list(2, [this] { return field(); }) : "");
    }

    std::string field() {
        const Maker place = vector(number(-1, 1));
        const Maker space = word({"play", "world"});
        switch (dice_.below(3)) {
            case 0:
                return some({{"position", place}, {"strength", in_life(-3, 3)}, {"space", space}},
                            R"("type": "attractor", "radius": 1)");
            case 1:
                return some(
                    {{"position", place}, {"speed", in_life(-90, 90)}, {"pull", at_birth(0, 1)}, {"space", space}},
                    R"("type": "vortex")");
            default: return some({{"size", number(1, 3)}, {"strength", number(0, 1)}}, R"("type": "turbulence")");
        }
    }

    std::string collision() {
        const Maker collider = [this] {
            const std::string type = dice_.among({"plane", "sphere", "box"});
            return some({{"position", vector(number(-2, 0))}, {"space", word({"play", "world"})}},
                        R"("type": ")" + type + '"');
        };
        const std::string colliders = list(2, collider);
        return some({{"then", word({"bounce", "die", "stick"})},
                     {"bounce", at_birth(0, 0.9)},
                     {"friction", number(0, 0.5)},
                     {"radius", number(0, 0.2)}},
                    R"("with": )" + colliders);
    }

    std::string trigger() {
        const std::string moment = dice_.among({"birth", "death", "collision", "life"});
        return some({{"inheritVelocity", number(0, 1)},
                     {"inheritColor", [] { return "true"; }},
                     {"probability", number(0.3, 1)}},
                    R"("emitter": "child", "on": ")" + moment + '"');
    }

    std::string child() {
        return some(
            {{"motion", [this] { return motion(); }},
             {"shape", [this] { return shape(); }},
             {"size", in_life(0.01, 1)}},
            R"("name": "child", "life": [0.2, 0.6], "emit": {"rate": 5, "duration": 0.5, "bursts": [{"count": 2}]})");
    }

    std::string track() {
        double time = 0;
        const Maker key = [&] {
            return some({{"position", vector(number(-2, 2))},
                         {"rotation", vector(number(-180, 180))},
                         {"scale", vector(number(0.5, 1.5))},
                         {"shear", vector(number(-0.5, 0.5))}},
                        concat(R"("time": )", time += dice_.between(0.3, 0.6)));
        };
        return some({{"repeat", number(0.4, 0.9)}, {"until", number(1, 4)}}, R"("keys": )" + list(3, key));
    }

    std::string emitter() {
        const bool is_population = dice_.one_in(3);
        std::string always = R"("emit": )" + emission(is_population);
        always += R"(, "life": )" + (is_population ? list(2, number(0.3, 2)) : at_birth(0.3, 2)());
        if (simulates_) {
            always += R"(, "collision": )" + collision();
            always += R"(, "triggers": [)" + trigger() + "]";
            if (dice_.one_in(3)) always += R"(, "trail": {"length": 0.2})";
        }
        const Maker color = [this] {
            return dice_.one_in(2) ? vector(in_life(0, 1))() : R"({"gradient": [[0, "tint"], [1, "#40c0ff80"]]})";
        };
        return some({{"position", vector(number(-3, 3))},
                     {"rotation", vector(number(-180, 180))},
                     {"scale", number(0.5, 2)},
                     {"shear", vector(number(-0.5, 0.5))},
                     {simulates_ ? "stepped" : "track", [this] { return simulates_ ? "true" : track(); }},
                     {"space", word({"local", "world"})},
                     {"shape", [this] { return shape(); }},
                     {"motion", [this] { return motion(); }},
                     {"size", in_life(0.01, 1)},
                     {"proportions", vector(in_life(0.5, 2))},
                     {"angle", in_life(-90, 90)},
                     {"spin", summed(-90, 90)},
                     {"color", color},
                     {"opacity", in_life(0, 1)},
                     {"sprite", [this] { return some({{"blend", word({"additive", "normal"})}}); }}},
                    always);
    }

    Dice dice_;
    bool simulates_;
};

}  // namespace

std::string random_effect(std::uint32_t seed, Tier tier) { return Author(seed, tier).effect(); }

}  // namespace brazier::test
