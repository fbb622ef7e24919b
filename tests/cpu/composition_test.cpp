// Effects that include others, and births along a path.
#include <algorithm>

#include "support/support.h"

namespace brazier::test {
namespace {

class Composition : public OnRuntime {
protected:
    /// By emitter, and then from the left.
    std::vector<Particle> particles_of(Effect effect, const PlayOptions& options, double seconds,
                                       std::span<const Parameter> parameters = {}) {
        const Play play = world.play(effect, options, parameters);
        world.update(seconds);
        std::vector<Particle> particles = world.read_particles();
        std::ranges::sort(particles, {}, [](const Particle& each) { return std::pair(each.emitter, each.position.x); });
        world.stop(play);
        return particles;
    }

    std::string refusal_of(std::string_view includes) {
        const std::string path =
            temporary_file("outer.json", effect_file("", concat(R"("include": [)", includes, "],")));
        return refusal(ErrorCode::BadFile, [&] { static_cast<void>(world.load(path)); });
    }
};

// Nothing in it is random, since an included emitter draws numbers of its own.
constexpr std::string_view kInner = R"j(
    {"emit": {"bursts": [{"time": 0.1, "count": 1}]}, "life": 9, "position": [0, 1, 0], "size": "power + time", "color": "rim",
     "motion": {"velocity": "way", "gravity": 2, "fields": [{"type": "attractor", "position": [1, 1, 0]}]},
     "collision": {"with": [{"type": "plane", "position": [0, 0.5, 0]}]}, "triggers": [{"emitter": 1, "on": "birth"}]},
    {"emit": {"bursts": [{"count": 1}], "standalone": true}, "life": 9, "position": [0, 1, 1], "motion": {"velocity": [1, 0, 0]}},
    {"emit": {"bursts": [{"count": 1}]}, "life": 9, "track": {"keys": [{"time": 0}, {"time": 4, "position": [4, 0, 0]}]}})j";
constexpr std::string_view kInnerTop =
    R"("cues": [{"type": "sound", "time": 0.2}], "parameters": {"power": {"default": 1, "max": 3},
    "color": "#ff0000", "rim": {"default": "#00ff00", "follows": "color"}, "way": {"vector": [0, -1, 0]}},)";

TEST_F(Composition, AnIncludedEffectPlaysAsIfItWerePlayedThere) {
    const std::string inner = temporary_file("inner.json", effect_file(kInner, kInnerTop));
    const std::array given = {Parameter{"power", 3.0F}, Parameter{"color", Color::hex(0x0000ff)}};
    const std::vector<Particle> alone = particles_of(
        world.load(inner),
        {.position = {1, 2, 3}, .rotation = to_quat(turn_about({0, 0, 1}, 0.5235988F)), .time = -0.5}, 2, given);
    ASSERT_EQ(alone.size(), 4U);

    for (const std::string& effect : {std::string(R"("./inner.json")"), effect_file(kInner, kInnerTop)}) {
        const Effect outer = world.load(temporary_file(
            "outer.json",
            effect_file(
                R"({"emit": {"count": 0}})",
                concat(
                    R"("parameters": {"tint": "#0000ff", "level": 2}, "include": [{"effect": )", effect,
                    R"(, "position": [1, 2, 3], "rotation": [0, 0, 30], "delay": 0.5, "parameters": {"power": "5 * level", "color": "tint"}}],)"))));
        static_cast<void>(world.cues());
        const std::vector<Particle> included = particles_of(outer, {}, 2);
        ASSERT_EQ(included.size(), alone.size());
        for (std::size_t number = 0; number < alone.size(); ++number) {
            EXPECT_EQ(included[number].emitter, alone[number].emitter + 1);
            EXPECT_LT(glm::distance(to_glm(included[number].position), to_glm(alone[number].position)), 1e-3) << number;
            EXPECT_NEAR(included[number].size.x, alone[number].size.x, 1e-4);
            EXPECT_EQ(to_glm(included[number].color), to_glm(alone[number].color));
        }
        EXPECT_NEAR(world.cues().front().late, 1.3, 1e-5);
        EXPECT_EQ(std::ranges::count(world.info(outer).files, inner), effect.front() == '"' ? 1 : 0);
    }
}

TEST_F(Composition, ABadIncludeIsRefusedWhereItIsWritten) {
    temporary_file("broken.json", effect_file(R"({"life": "t"})"));
    temporary_file("linear.json", effect_file("{}", R"("colorSpace": "linear",)"));
    for (const auto& [includes, message] : std::to_array<std::pair<std::string_view, std::string_view>>({
             {R"({"effect": "./absent.json"})", "include[0].effect: "},
             {R"({"effect": "fier"})", "there is no built-in effect \"fier\""},
             {R"({"effect": "./outer.json"})", "none can include itself"},
             {R"({"effect": "fire", "parameters": {"colour": "#fff"}})", "did you mean \"color\""},
             {R"({"effect": "./linear.json"})", "must be the same as this effect's"},
             {R"({"effect": "fire"}, {"effect": "./broken.json"})",
              "include[1]: at \"/life\" of an emitter that this brings"},
             {R"({"effect": "../../outside.json"})", "include[0].effect: "},
         }))
        EXPECT_TRUE(mentions(refusal_of(includes), message));
}

TEST_F(Composition, BirthsLieAlongAPathByLength) {
    const auto on_path = [this](std::string_view more) {
        return particles_of(
            load(concat(R"({"emit": {"bursts": [{"count": 8}]}, "shape": {"type": "path", "along": "index / 8",
            "points": [[0, 0, 0], [3, 0, 0], [3, 0, 0], [3, 1, 0])",
                        more, "}}")),
            {}, 0.1);
    };
    const std::vector<Particle> open = on_path("]");
    ASSERT_EQ(open.size(), 8U);
    for (std::size_t number = 0; number < 6; ++number)
        EXPECT_NEAR(open[number].position.x, 0.5 * static_cast<double>(number), 1e-4);
    EXPECT_NEAR(open[6].position.y + open[7].position.y, 0.5, 1e-4);

    const auto lowest = [](const std::vector<Particle>& particles) {
        return std::ranges::min(particles, {}, [](const Particle& each) { return each.position.y; }).position.y;
    };
    const std::vector<Particle> closed = on_path(R"(, [0, 1, 0]], "closed": true)");
    EXPECT_EQ(std::ranges::count_if(closed, [](const Particle& each) { return each.position.y > 0.99; }), 4);
    EXPECT_NEAR(lowest(closed), 0, 1e-5);
    EXPECT_LT(lowest(on_path(R"(, [0, 1, 0]], "closed": true, "smooth": true)")), -0.1);
}

}  // namespace
}  // namespace brazier::test
