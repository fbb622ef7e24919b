// The "scale" and "speed" of a whole effect.
#include <algorithm>

#include "support/support.h"

namespace brazier::test {
namespace {

constexpr std::string_view kLargeAndSlow = R"("scale": 3, "speed": 0.5,)";

class WholeEffect : public OnRuntime {
protected:
    Effect load_with(std::string_view emitters, std::string_view top = {}) {
        return world.load_text(effect_file(emitters, top));
    }

    /// After it has been carried a metre in a second.
    std::vector<Particle> carried(Effect effect, PlayOptions options) {
        options.seed = 1;
        const Play play = world.play(effect, options);
        world.move(play, {1, 0, 0});
        world.update(1);
        std::vector<Particle> particles = world.read_particles();
        world.stop(play);
        return particles;
    }
};

TEST_F(WholeEffect, TheyMultiplyThoseOfAPlay) {
    constexpr std::string_view kEmitters = R"j(
        {"emit": {"rate": 20}, "life": 2, "shape": {"type": "sphere"}, "size": "0.1 + age", "motion": {"speed": 1, "gravity": 2}},
        {"emit": {"perMetre": 30}, "life": 2, "motion": {"gravity": 9}, "collision": {"with": [{"type": "plane", "position": [0, -0.2, 0]}]}},
        {"emit": {"count": 5}, "life": 9, "shape": {"type": "mesh", "positions": [[1, 0, 0], [2, 0, 0], [1, 1, 0]]}})j";
    const std::vector<Particle> by_play = carried(load_with(kEmitters), {.scale = 6, .time = 0.25, .speed = 1.5F});
    const std::vector<Particle> by_file =
        carried(load_with(kEmitters, kLargeAndSlow), {.scale = 2, .time = 0.5, .speed = 3});
    ASSERT_GT(by_play.size(), 40U);
    ASSERT_EQ(by_file.size(), by_play.size());
    for (std::size_t number = 0; number < by_play.size(); ++number) {
        EXPECT_LT(glm::distance(to_glm(by_file[number].position), to_glm(by_play[number].position)), 1e-4) << number;
        EXPECT_NEAR(by_file[number].size.x, by_play[number].size.x, 1e-5);
    }
}

TEST_F(WholeEffect, AGameCountsItsOwnMetresAndSeconds) {
    const Effect effect =
        load_with(R"({"emit": {"bursts": [{"time": 1, "count": 1}]}, "life": 2, "size": 0, "position": [0, 1, 0]})",
                  concat(kLargeAndSlow, R"("cues": [{"type": "shake", "time": 1, "duration": 0.25}],)"));
    const EffectInfo& info = world.info(effect);
    EXPECT_NEAR(info.duration.value_or(0), 6, 1e-3);
    EXPECT_NEAR(info.emitters[0].first_birth, 2, 1e-3);
    EXPECT_NEAR(info.emitters[0].bounds.value_or(Box{}).max.y, 3, 0.01);

    const Play play = world.play(effect);
    world.update(2.5);
    const PlayReport report = world.inspect(play).value_or(PlayReport{});
    EXPECT_NEAR(report.time, 2.5, 1e-5);
    EXPECT_EQ(report.transform.scale, 1);
    const std::span<const Cue> cues = world.cues();
    ASSERT_EQ(cues.size(), 1U);
    EXPECT_NEAR(cues[0].late, 0.5, 1e-5);
    EXPECT_EQ(cues[0].duration, 0.5);

    world.seek(play, 5.9);
    EXPECT_FALSE(world.finished(play));
    world.update(0.2);
    EXPECT_TRUE(world.finished(play));
}

TEST_F(WholeEffect, PlacesAndSurfacesThatTheGameGivesStayWhereTheyAre) {
    const Effect effect = load_with(R"j(
        {"emit": {"count": 1}, "motion": {"offset": "there"}},
        {"emit": {"count": 1}, "shape": {"type": "mesh", "positions": [[0, 0, 0], [1, 0, 0], [0, 1, 0]]}},
        {"emit": {"count": 1}, "life": 9, "position": [0, 3, 0], "motion": {"gravity": 50},
         "collision": {"then": "stick", "with": [{"type": "plane", "position": "there"}]}},
        {"beam": {"from": "there", "to": "there"}})j",
                                    concat(kLargeAndSlow, R"("parameters": {"there": {"vector": [0, 0, 0]}},)"));
    const std::array<Vec3, 3> corners = {{{0, 2, 0}, {1, 2, 0}, {0, 2, 1}}};
    const std::array there = {Parameter{"there", Vec3{0, 2, 0}}};
    world.play(effect, {.seed = 1, .surface = world.add_mesh({.positions = corners})}, there);
    world.update(2);
    const std::vector<Particle> particles = world.read_particles();
    ASSERT_EQ(particles.size(), 4U);
    for (const Particle& particle : particles) EXPECT_NEAR(particle.position.y, 2, 0.01) << particle.emitter;
}

TEST_F(WholeEffect, APlayThatChangesItsEffectGoesOnFromWhereItWas) {
    constexpr std::string_view kRiser =
        R"({"emit": {"bursts": [{"count": 1}]}, "life": 9, "motion": {"velocity": [0, 1, 0]}})";
    const Play play = world.play(load_with(kRiser));
    world.update(2);
    world.set_effect(play, load_with(kRiser, kLargeAndSlow));
    world.update(2);
    const std::vector<Particle> particles = world.read_particles();
    ASSERT_EQ(particles.size(), 1U);
    EXPECT_NEAR(particles[0].position.y, 3 * (2 + 1), 1e-4);
}

TEST_F(WholeEffect, OnlyTheOutermostMayHaveThem) {
    const std::string include = concat(R"("include": [{"effect": )", effect_file("{}", kLargeAndSlow), "}],");
    const std::string message = refusal(ErrorCode::BadFile, [&] { load_with("", include); });
    EXPECT_NE(message.find(R"(an included effect cannot have a "scale" or a "speed")"), std::string::npos) << message;
}

}  // namespace
}  // namespace brazier::test
