// The GPU against the CPU back end, and against itself by another road.
#include "formats/load/load.h"
#include "support/cpu_particles.h"
#include "support/support.h"

namespace brazier::test {
namespace {

constexpr std::string_view kEverything = "tests/data/everything.json";
constexpr float kTolerance = 1e-3F;

using Agreement = OnGpu;

TEST_F(Agreement, EveryEffectIsTheSameOnBothBackEnds) {
    std::vector<std::string> inputs = builtin_effects();
    inputs.insert(inputs.end(), {std::string(kEverything), "examples/campfire.json", "tests/data/quarks/timing.json",
                                 "tests/data/tracks.json"});
    for (const std::string& input : inputs) {
        TwinPlays twins(world, load_effect(input), {.seed = 5, .keep = true});
        for (const double time : {0.0, 0.1, 0.6543, 1.0, 2.25, 41.3}) {
            twins.each([time](World& each, Play play) { each.seek(play, time); });
            EXPECT_TRUE(twins.agree(kTolerance)) << input << " at " << time;
        }
        EXPECT_GT(twins.compared(), 30U) << input;
    }
}

TEST_F(Agreement, EveryFieldOfTheSimulatedTierIsTheSameOnBothBackEnds) {
    const std::string file = replaced(replaced(read_file("tests/data/simulated.json"), R"(, "function": "lift")", ""),
                                      R"("function": "stripes", )", "");
    TwinPlays twins(world, load_effect_text(file, ""), {.seed = 5});
    for (int frame = 1; frame <= 30; ++frame) {
        twins.each([frame](World& each, Play play) {
            each.set_wind({.x = frame < 9 ? 1.0F : 0.0F, .y = 0, .z = 0.5F});
            each.move(play, {.x = static_cast<float>(frame) / 20, .y = 0, .z = 0});
            each.update(0.0731);
            static_cast<void>(each.read_particles());  // A step reads the wind and the place of its own frame.
        });
        ASSERT_TRUE(twins.mostly_agree(kTolerance, 0.98)) << "frame " << frame;
    }
    EXPECT_GT(twins.compared(), 3000U);
}

TEST_F(Agreement, AYoungPopulationWithChildrenIsAlwaysFull) {
    const std::string file = effect_file(R"(
        {"emit": {"count": "8 * p"}, "life": [0.2, 0.5], "triggers": [{"emitter": 1, "on": "death"}]},
        {"emit": {"bursts": [{"count": 3}]}, "life": 1, "triggers": [{"emitter": 2, "on": "death"}]},
        {"emit": {"bursts": [{"count": 2}]}, "life": 0.5})",
                                         R"("parameters": {"p": {"default": 1}},)");
    TwinPlays twins(world, load_effect_text(file, ""), {.seed = 7});
    for (int frame = 1; frame <= 80; ++frame) {
        twins.each([](World& each, Play /*play*/) { each.update(0.0335); });
        ASSERT_TRUE(twins.agree(kTolerance)) << "frame " << frame;
    }
    EXPECT_GT(twins.compared(), 3000U);
}

void steer(World& world, Play play, int frame) {
    const auto turn = static_cast<float>(frame) / 9;
    if (frame % 7 == 0) world.set(play, "power", frame == 21 ? 0 : 1.5F + std::sin(turn));
    if (frame == 30) world.teleport(play, {.x = 0, .y = 20, .z = 0}, Quat{}, 1);
    if (frame == 50) world.stop(play, Stop::Gently);
    const vec3 stretch = frame < 15 ? vec3(1) : vec3(frame < 40 ? 2 : -2, 1.03F - (turn / 2), 0.7F);
    world.move(play, {.x = 2 * std::sin(turn), .y = frame < 30 ? 0.0F : 20.0F, .z = turn},
               Quat{.x = 0, .y = std::sin(turn), .z = 0, .w = std::cos(turn)}, to_public(stretch * (1 + (turn / 9))));
    world.update(frame % 3 == 0 ? 0.093 : 0.017);
}

TEST_F(Agreement, MovesTeleportsParametersAndAStopAreTheSameOnBothBackEnds) {
    TwinPlays twins(world, load_effect(kEverything), {.seed = 9});
    for (int frame = 1; frame <= 60; ++frame) {
        twins.each([frame](World& each, Play play) { steer(each, play, frame); });
        if (frame % 4 != 0) continue;
        ASSERT_TRUE(twins.agree(kTolerance)) << "frame " << frame;
    }
    EXPECT_GT(twins.compared(), 1000U);
}

TEST_F(Agreement, SeekingFramesAndUptimeGiveTheSameParticles) {
    const Effect effect = world.load(kEverything);
    const Play sought = world.play(effect, {.seed = 1, .time = 3});
    const auto expected = world.read_particles();
    const Image expected_picture = picture();
    ASSERT_GT(expected.size(), 100U);
    world.stop(sought);

    for (const int frames : {1, 7, 180, 3000}) {
        const Play play = world.play(effect, {.seed = 1});
        run(frames, 3.0 / frames);
        EXPECT_TRUE(same_particles(world.read_particles(), expected, 0)) << frames;
        EXPECT_GT(psnr(picture(), expected_picture), 60) << frames;
        world.stop(play);
        world.update(86'400.0 * 400);
    }
}

TEST_F(Agreement, AStraightPathIsTheSameAtAnyFrameRate) {
    const Effect effect =
        load(R"({"emit": {"perMetre": 7, "rate": 33}, "life": 1.5}, {"emit": {"perMetre": "20 * cycle"}})");
    std::vector<std::vector<Particle>> results;
    for (const int frames : {1, 13, 6000}) {  // The last has more keys than a history keeps.
        const Play play = world.play(effect, {.seed = 1});
        for (int frame = 1; frame <= frames; ++frame) {
            world.move(play, {.x = 5.05F * static_cast<float>(frame) / static_cast<float>(frames), .y = 0, .z = 0});
            world.update(2.01 / frames);
        }
        results.push_back(world.read_particles());
        EXPECT_TRUE(same_particles(results.back(), results.front(), 1e-4F)) << frames;
        world.stop(play);
    }
    EXPECT_EQ(results.front().size(), 27U + 50 + 25);
}

TEST_F(Agreement, APlayThatHasRunForDaysIsAsPreciseAsANewOne) {
    const std::string file =
        effect_file(R"j({"emit": {"count": 40, "bursts": [{"count": 3, "interval": [400, 900]}]}, "life": [0.5, 0.9],
        "motion": {"speed": 1, "offset": ["sin(7 * clock)", 0, 0]}})j");
    const double time = (86'400.0 * 30) + 0.123;
    const Play play = world.play(world.load_text(file), {.seed = 0});
    world.update(time);
    EXPECT_TRUE(same_particles(world.read_particles(), cpu_particles(load_effect_text(file, ""), time), 1e-4F));
    world.stop(play);

    world.play(load(R"({"emit": {"rate": 1000}, "life": 0.5})"), {.time = 86'400.0 * 300});
    const auto steady = world.read_particles();
    ASSERT_EQ(steady.size(), 500U);
    for (std::size_t number = 0; number < 500; ++number)
        EXPECT_NEAR(steady[number].age, 0.499 - (0.001 * static_cast<double>(number)), 3e-6);
}

TEST_F(Agreement, MoreBirthsThanTicksAndMoreParticlesThanOneList) {
    world.play(load(R"({"emit": {"rate": 3000000}, "life": 0.2, "size": 0})"), {.time = 1000});
    EXPECT_NEAR(static_cast<double>(world.read_particles().size()), 600'000, 6);
}

}  // namespace
}  // namespace brazier::test
