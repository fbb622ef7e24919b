// Starting, steering and ending plays, in a world with no device.
#include <future>

#include "support/support.h"

namespace brazier::test {
namespace {

using PlayClock = OnRuntime;
using PlayCalls = OnRuntime;

constexpr std::string_view kBurst = R"({"emit": {"bursts": [{"count": 3}]}, "life": 4})";

TEST_F(PlayClock, FollowsPauseSpeedAndTimeScale) {
    const Play play = world.play(load(kBurst));
    const auto time_after = [&](double seconds) {
        world.update(seconds);
        return world.inspect(play).value().time;
    };
    EXPECT_EQ(time_after(1), 1);
    world.pause(play);
    EXPECT_EQ(time_after(100), 1);
    world.pause(play, false);
    world.set_speed(play, 0.5);
    world.set_time_scale(4);
    EXPECT_EQ(time_after(1), 3);
    EXPECT_EQ(world.time(), 105);
    world.update(0.499);
    EXPECT_TRUE(world.contains(play));
    world.update(0.001);
    EXPECT_FALSE(world.contains(play));
}

TEST_F(PlayClock, AKeptPlayFinishesButStaysToBeSought) {
    const Play play = world.play(load(kBurst), {.time = -1, .keep = true});
    world.update(4.5);
    EXPECT_FALSE(world.finished(play));
    world.update(0.5);
    EXPECT_TRUE(world.finished(play) && world.contains(play));
    EXPECT_TRUE(world.seek(play, 2));
    EXPECT_FALSE(world.finished(play));
}

TEST_F(PlayClock, AGentleStopEndsALoopOneLifeLater) {
    const Play play = world.play(load(R"({"emit": {"rate": 100}, "life": 2})"));
    world.update(9);
    world.stop(play, Stop::Gently);
    world.update(1.999);
    EXPECT_FALSE(world.finished(play));
    world.update(0.001);
    EXPECT_EQ(world.statistics().plays, 0U);
}

TEST_F(PlayCalls, StaleHandlesAreRefused) {
    const Effect effect = world.load("fire");
    const Play stale = world.play(effect);
    world.stop(stale);
    const Play next = world.play(effect);
    for (const Play play : {stale, Play{}, Play{~std::uint64_t{0}}}) {
        EXPECT_FALSE(world.move(play, {}) || world.teleport(play, {}) || world.pause(play) || world.seek(play, 0) ||
                     world.stop(play) || world.set_speed(play, 1) || world.set(play, "color", Color{}));
        EXPECT_TRUE(world.finished(play));
    }
    EXPECT_FALSE(world.finished(next));
    world.unload(effect);
    EXPECT_TRUE(world.finished(next));
    EXPECT_TRUE(mentions(refusal(ErrorCode::StaleHandle, [&] { world.play(effect); }), "unloaded"));
}

TEST_F(PlayCalls, OneEventPlaysOnceAndASuppressedOneNever) {
    const Effect effect = world.load("teleport");
    const Play first = world.play(effect, {.event = 7});
    world.update(0.1);
    EXPECT_EQ(world.play(effect, {.event = 7}), first);
    EXPECT_EQ(world.play(effect, {.event = 8, .suppress = true}), Play());
    EXPECT_EQ(world.play(effect, {.event = 8}), Play());
    EXPECT_EQ(world.statistics().plays, 1U);
    EXPECT_NE(world.play(effect, {.event = 9}), first);
    world.update(3);
    world.play(effect, {.event = 7});
    EXPECT_EQ(world.statistics().plays, 0U);
}

TEST_F(PlayCalls, AReloadKeepsTheInstantAndAParameterThatWasSet) {
    const auto save = [](int factor) {
        return temporary_file("rate.json", effect_file(concat(R"({"emit": {"count": "p * )", factor, "\"}}"),
                                                       R"("parameters": {"p": 10},)"));
    };
    const Effect effect = world.load(save(1));
    const Play play = world.play(effect, {}, {{.name = "p", .value = 4.0F}});
    world.update(0.25);
    world.reload(effect, save(3));
    const PlayReport report = world.inspect(play).value();
    EXPECT_EQ(std::pair(report.time, report.particles), std::pair(0.25, std::uint64_t{12}));
}

TEST_F(PlayCalls, AnEffectThatAnotherThreadCompiledLoadsAsItsFileDoes) {
    const EffectData data =
        std::async(std::launch::async, [] { return compile_effect("examples/campfire.json"); }).get();
    const auto particles_of = [this](Effect effect) { return world.inspect(world.play(effect)).value().particles; };
    const std::uint64_t expected = particles_of(world.load("examples/campfire.json"));
    EXPECT_GT(expected, 0U);
    const std::array twice = {world.add_effect(data), world.add_effect(data)};
    world.unload(twice[0]);
    EXPECT_FALSE(world.contains(twice[0]));
    EXPECT_EQ(particles_of(twice[1]), expected);
    refusal(ErrorCode::BadArgument, [this] { static_cast<void>(world.add_effect({nullptr, "nothing"})); });
}

TEST_F(AwaitingDevice, ThereAreNoParticlesToRead) {
    EXPECT_TRUE(world.device_lost());
    EXPECT_TRUE(world.read_particles().empty());
    world.play(load(kBurst));
    refusal(ErrorCode::GpuFailure, [this] { static_cast<void>(world.read_particles()); });
}

}  // namespace
}  // namespace brazier::test
