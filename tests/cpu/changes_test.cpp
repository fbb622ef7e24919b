// Changing a play as it runs: vector parameters, those kept from birth, another effect, and one play taking over from
// another.
#include <gtest/gtest.h>

#include "support/support.h"

namespace brazier::test {
namespace {

class Changes : public testing::Test {
protected:
    Effect load(std::string_view emitters, std::string_view parameters = "") {
        return world.load_text(effect_file(emitters, concat(R"("parameters": {)", parameters, "},")));
    }
    std::uint32_t count(Play play) { return world.count_particles(play).living.at(0); }

    World world{WorldOptions{.backend = Backend::Cpu}};
};

TEST_F(Changes, AVectorParameterFillsAFieldAndHasPartsInFormulas) {
    const Effect effect = load(R"({"emit": {"bursts": [{"count": 1}]}, "life": 9, "size": "aim.z",
                                   "motion": {"velocity": "aim", "gravity": "pull"}})",
                               R"("aim": {"vector": [0, 1, 0]}, "pull": {"vector": [0, 0, -2]})");
    EXPECT_EQ(std::get<Vec3>(world.info(effect).parameters[1].initial).z, -2);
    const Play play = world.play(effect, {}, {{.name = "aim", .value = Vec3{.x = -300, .y = 2, .z = 3}}});
    world.update(1);
    const Particle particle = world.read_particles(play).at(0);
    EXPECT_NEAR(particle.position.x, -300, 1e-2);
    EXPECT_NEAR(particle.position.z, 2, 0.02);  // A force that may change is simulated in steps.
    EXPECT_EQ(particle.size.x, 3);

    // Its bounds follow it, far past its default.
    const Viewpoint beside{.position = {.x = -300, .y = 2, .z = 9}, .target = particle.position};
    EXPECT_EQ(
        world.draw_list({.camera = beside.camera(1, false), .viewport = {.width = 64, .height = 64}}).records.size(),
        1U);
    EXPECT_NE(refusal(ErrorCode::BadArgument, [&] { world.set(play, "aim", 1.0F); }).find("takes a vector"),
              std::string::npos);
    const auto misspelt = [&] { load(R"({"motion": {"force": "aym"}})", R"("aim": {"vector": [0, 1, 0]})"); };
    EXPECT_NE(refusal(ErrorCode::BadFile, misspelt).find(R"(did you mean "aim"?)"), std::string::npos);
}

TEST_F(Changes, AParameterAtBirthLeavesLivingParticlesAlone) {
    const Play play =
        world.play(load(R"({"emit": {"rate": "rate"}, "life": 9, "size": "size", "color": "tint", "angle": "now"})",
                        R"("rate": {"default": 2, "atBirth": true}, "size": {"default": 1, "atBirth": true},
                                         "tint": {"default": "#f00", "atBirth": true}, "now": 0)"));
    world.update(1.01);
    for (const Parameter& change :
         std::vector<Parameter>{{"rate", 5.0F}, {"size", 4.0F}, {"tint", Color::hex(0x00ff00)}, {"now", 90.0F}})
        world.set(play, change.name, change.value);
    world.update(1.01);
    const std::vector<Particle> particles = world.read_particles(play);
    ASSERT_EQ(particles.size(), 7U);
    for (std::size_t number = 0; number < particles.size(); ++number) {
        EXPECT_EQ(particles[number].size.x, number < 2 ? 1 : 4);
        EXPECT_EQ(particles[number].color.g, number < 2 ? 0 : 1);
        EXPECT_NEAR(particles[number].rotation, 90, 1e-3);
    }
}

TEST_F(Changes, PlaysThatTakeOverInEachFrameGiveTheBirthsOfOne) {
    for (const char* emit : {R"({"rate": 7, "immediate": true})", R"({"rate": {"curve": [[0, 0], [1, 90]]}})",
                             R"({"loop": true, "duration": 0.3, "bursts": [{"count": 5, "time": 0.11}]})",
                             R"({"bursts": [{"count": 5, "time": 0.51}]})"}) {
        world.stop_all();
        const Effect effect = load(concat(R"({"life": 9, "emit": )", emit, "}"));
        const Play whole = world.play(effect);
        Play part = world.play(effect);
        for (int frame = 1; frame <= 31; ++frame) {
            world.update(0.05);
            world.stop(part, Stop::Gently);
            part = world.play(effect, {.time = frame * 0.05, .catch_up = false});
        }
        ASSERT_GT(count(whole), 4U) << emit;
        EXPECT_EQ(world.read_particles().size(), 2 * count(whole)) << emit;
        EXPECT_EQ(count(part), 0U);
        world.seek(part, 1.55);
        EXPECT_EQ(count(part), count(whole)) << emit;
    }
}

TEST_F(Changes, APlayKeepsItsPastAndParametersInAnotherEffect) {
    const auto with = [this](int size, int power) {
        return load(concat(R"({"emit": {"rate": 10}, "life": 9, "space": "world", "size": "power * )", size, R"("})"),
                    concat(R"("power": )", power));
    };
    const Effect first = with(1, 2);
    const Effect second = with(5, 7);
    const Play play = world.play(first);
    world.move(play, {.x = 10, .y = 0, .z = 0});
    world.update(1.05);
    const std::vector<Particle> before = world.read_particles(play);
    ASSERT_TRUE(world.set_effect(play, second));
    world.unload(first);
    const std::vector<Particle> after = world.read_particles(play);
    ASSERT_EQ(after.size(), 10U);
    for (std::size_t number = 0; number < after.size(); ++number) {
        EXPECT_EQ(after[number].position.x, before[number].position.x);
        EXPECT_EQ(after[number].size.x, 10);
    }
    refusal(ErrorCode::StaleHandle, [&] { world.set_effect(play, first); });
    world.unload(second);
    EXPECT_TRUE(world.count_particles(play).living.empty());
}

TEST_F(Changes, AnOrderPutsAPlayOverANearerOne) {
    const Effect effect = load(R"({"emit": {"count": 1}, "sprite": {"blend": "normal"}})");
    const Play far = world.play(effect, {.position = {.x = 0, .y = 0, .z = -1}});
    world.play(effect);
    const ListView view{.camera = Viewpoint{.position = {.x = 0, .y = 0, .z = 5}}.camera(1, false),
                        .viewport = {.width = 64, .height = 64}};
    const auto first_record = [&] { return std::bit_cast<std::array<float, 16>>(world.draw_list(view).records[0])[2]; };
    const float depth_before = first_record();
    EXPECT_TRUE(world.set_order(far, 1));
    EXPECT_NEAR(std::abs(depth_before) - std::abs(first_record()), 1, 0.05);
    refusal(ErrorCode::BadArgument, [&] { world.set_order(far, 64); });
}

}  // namespace
}  // namespace brazier::test
