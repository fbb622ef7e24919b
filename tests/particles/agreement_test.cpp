// The GPU against the reference evaluator, and against itself by another road.
#include "effect/reference.h"
#include "formats/load/load.h"
#include "support/support.h"

namespace brazier::test {
namespace {

constexpr std::string_view kEverything = "tests/data/everything.json";
constexpr float kTolerance = 1e-3F;

using Agreement = OnGpu;

TEST_F(Agreement, EveryEffectMatchesTheReference) {
    std::vector<std::string> inputs = analytic_builtins();
    inputs.insert(inputs.end(), {std::string(kEverything), "examples/campfire.json", "tests/data/quarks/timing.json",
                                 "tests/data/tracks.json"});
    for (const std::string& input : inputs) {
        const CompiledEffect compiled = load_effect(input);
        const Play play = world.play(world.load(input), {.seed = 5, .keep = true});
        std::size_t compared = 0;
        for (const double time : {0.0, 0.1, 0.6543, 1.0, 2.25, 41.3}) {
            world.seek(play, time);
            const auto expected = reference_particles(compiled, {.seed = 5}, time);
            EXPECT_TRUE(same_particles(world.read_particles(), expected, kTolerance)) << input << " at " << time;
            compared += expected.size();
        }
        EXPECT_GT(compared, 30U) << input;
        world.stop(play);
    }
}

TEST_F(Agreement, MovesTeleportsParametersAndAStopMatchTheReference) {
    const CompiledEffect compiled = load_effect(kEverything);
    const Play play = world.play(world.load(kEverything), {.seed = 9});
    Script script{.seed = 9};
    ParameterValues parameters = compiled.initial_parameters;
    double time = 0;
    for (int frame = 1; frame <= 60; ++frame) {
        const auto turn = static_cast<float>(frame) / 9;
        if (frame % 7 == 0) {
            parameters[0] = frame == 21 ? 0 : 1.5F + std::sin(turn);
            world.set(play, "power", parameters[0]);
            script.changes.push_back({.time = time, .parameters = parameters});
        }
        if (frame == 30) {
            script.path.push_back({.time = time, .transform = {.position = {.x = 0, .y = 20, .z = 0}}});
            world.teleport(play, script.path.back().transform.position, Quat{}, 1);
        }
        if (frame == 50) {
            script.stopped_gently = time;
            world.stop(play, Stop::Gently);
        }
        const vec3 stretch = frame < 15 ? vec3(1) : vec3(frame < 40 ? 2 : -2, 1.03F - (turn / 2), 0.7F);
        const Transform place{.position = {.x = 2 * std::sin(turn), .y = frame < 30 ? 0.0F : 20.0F, .z = turn},
                              .rotation = {.x = 0, .y = std::sin(turn), .z = 0, .w = std::cos(turn)},
                              .axis_scale = to_public(stretch * (1 + (turn / 9)))};
        const double step = frame % 3 == 0 ? 0.093 : 0.017;
        world.move(play, place.position, place.rotation, place.axis_scale);
        world.update(step);
        script.path.push_back({.time = time += step, .transform = place});
        if (frame % 4 == 0) {
            ASSERT_TRUE(same_particles(world.read_particles(), reference_particles(compiled, script, time), kTolerance))
                << "frame " << frame;
        }
    }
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
    EXPECT_TRUE(
        same_particles(world.read_particles(), reference_particles(load_effect_text(file, ""), {}, time), 1e-4F));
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
