// Faults that other particle libraries have had, and the costs that Brazier promises.
#include "host_memory.h"
#include "support/support.h"

namespace brazier::test {
namespace {

constexpr std::string_view kOneShot = R"({"emit": {"bursts": [{"count": 50}]}, "life": 1, "motion": {"speed": 0.5}})";
constexpr Vec3 kFarRight{.x = 100, .y = 0, .z = 0};

using Pitfalls = OnGpu;
using Costs = OnGpu;

TEST_F(Pitfalls, LoadingAloneDrawsNothing) {
    static_cast<void>(world.load("fire"));
    world.update(1);
    EXPECT_EQ(total_light(light()), vec4(0));
    EXPECT_EQ(world.statistics().dispatches + world.statistics().draw_calls, 0U);
    EXPECT_TRUE(world.read_particles().empty());
}

TEST_F(Pitfalls, AMoveLeavesWorldParticlesAndCarriesLocalOnes) {
    const Play play = world.play(
        load(R"({"space": "world", "emit": {"rate": 100, "duration": 5}}, {"emit": {"rate": 100, "duration": 5}})"));
    world.update(1.505);
    world.move(play, kFarRight);
    world.update(0.001);
    world.update(0.25);
    const auto particles = world.read_particles();
    ASSERT_EQ(particles.size(), 200U);
    for (const Particle& particle : particles)
        EXPECT_EQ(particle.position.x, particle.emitter == 0 && particle.age > 0.25 ? 0 : 100);
}

TEST_F(Pitfalls, ATeleportLeavesNoStreak) {
    const Play play = world.play(load(R"({"emit": {"rate": 1000, "perMetre": 10}})"));
    world.update(0.5);
    world.teleport(play, kFarRight);
    world.update(0.25);
    const auto particles = world.read_particles();
    ASSERT_EQ(particles.size(), 750U);
    for (const Particle& particle : particles) EXPECT_EQ(particle.position.x, particle.age >= 0.25 ? 0 : 100);
}

TEST_F(Pitfalls, AZeroTimeStepChangesNothing) {
    world.play(world.load("examples/campfire.json"), {.time = 1});
    for (int copy = 0; copy < 20; ++copy) world.play(world.load("fire"));
    const auto first = light(kNearView, {.raster = Raster::Compute});
    const auto first_as_quads = light(kNearView, {.raster = Raster::Quads});
    const auto particles = world.read_particles();
    for (int frame = 0; frame < 100; ++frame) {
        world.update(0);
        ASSERT_TRUE(light(kNearView, {.raster = Raster::Compute}) == first) << frame;
        ASSERT_TRUE(light(kNearView, {.raster = Raster::Quads}) == first_as_quads) << frame;
    }
    EXPECT_TRUE(same_particles(world.read_particles(), particles, 0));
}

TEST_F(Pitfalls, AOneShotRunsWhileOutOfView) {
    const Play play = world.play(load(kOneShot), {.position = {.x = 0, .y = 0, .z = 20}});
    for (int frame = 0; frame < 5; ++frame) {
        world.update(0.1);
        EXPECT_EQ(total_light(light()), vec4(0));
    }
    world.wait();
    EXPECT_EQ(world.statistics().particles, 50U);
    EXPECT_GT(total_light(light({.position = {.x = 0, .y = 0, .z = 15}, .target = {.x = 0, .y = 0, .z = 20}})).x, 1);
    EXPECT_EQ(world.read_particles().at(0).age, 0.5);
    EXPECT_FALSE(world.finished(play));
    world.update(0.5);
    EXPECT_TRUE(world.finished(play));
    EXPECT_EQ(world.statistics().plays, 0U);
}

TEST_F(Pitfalls, EveryTriggerGivesOneFullBurst) {
    const Effect effect = load(kOneShot);
    for (const double gap : {1.0, 1.000001, 1.016, 0.999999, 1.0}) {
        const Play play = world.play(effect);
        EXPECT_EQ(of_play(world.read_particles(), play).size(), 50U);
        world.update(gap);
    }
    const Play kept = world.play(effect, {.keep = true});
    world.update(1);
    EXPECT_TRUE(world.finished(kept));
    EXPECT_TRUE(world.seek(kept, 0));
    EXPECT_EQ(world.read_particles().size(), 50U);
}

TEST_F(Pitfalls, OtherEffectsDoNotDisturbAParticle) {
    const Effect effect = world.load("tests/data/everything.json");
    const Play alone = world.play(effect, {.seed = 4, .time = 2});
    const auto expected = world.read_particles();
    world.stop(alone);

    const Play followed = world.play(effect, {.seed = 4});
    for (int frame = 0; frame < 200; ++frame) {
        for (int other = 0; other < 3; ++other) world.stop(world.play(effect), other == 0 ? Stop::Now : Stop::Gently);
        world.update(0.01);
    }
    EXPECT_TRUE(same_particles(of_play(world.read_particles(), followed), expected, 0));
}

TEST_F(Pitfalls, AReusedSlotInheritsNothing) {
    const Effect effect = world.load("tests/data/everything.json");
    const Play model = world.play(effect, {.seed = 1, .time = 0.4});
    const auto expected = world.read_particles();
    world.stop(model);

    std::array<Play, 5> kept{};
    std::uint64_t settled_bytes = 0;
    for (std::size_t round = 0; round < 1000; ++round) {
        Play& oldest = kept[round % kept.size()];
        world.stop(oldest);
        oldest = world.play(effect, {.seed = 1});
        world.update(0.4);
        if (round % 111 == 0) {
            ASSERT_TRUE(same_particles(of_play(world.read_particles(), oldest), expected, 0)) << round;
        }
        world.move(oldest, {.x = 3, .y = 1, .z = 0});
        world.set(oldest, "power", 3.0F);
        if (round == 111) settled_bytes = world.statistics().gpu_bytes;
    }
    EXPECT_EQ(world.statistics().gpu_bytes, settled_bytes);
}

TEST_F(Pitfalls, SurvivorsAtOneDepthKeepTheirOrder) {
    // The survivors cover the middle pixel, and those that die stand aside.
    const Effect effect = load(
        R"j({"emit": {"bursts": [{"count": 300}]}, "variables": {"dies": "step(0.1, random)"}, "life": "9 - dies * range(8, 9)",
        "motion": {"offset": ["dies", 0, 0]}, "color": [[0, 1], [0, 1], [0, 1], 0.5], "sprite": {"blend": "normal", "look": "plain"}})j");
    const Play doomed = world.play(effect, {.position = {.x = 0, .y = 1, .z = 0}});
    world.play(effect);
    world.play(effect);
    const vec4 first = light_at(light(), 80, 60);
    EXPECT_GT(first.w, 0.99);
    for (int frame = 0; frame < 12; ++frame) {
        if (frame == 6) world.stop(doomed);
        world.update(0.1);
        EXPECT_EQ(light_at(light(), 80, 60), first);
    }
    EXPECT_LT(world.read_particles().size(), 100U);
}

TEST_F(Pitfalls, PastTheBudgetOnlyNewPlaysSuffer) {
    const Effect effect = load(
        R"({"emit": {"count": 10, "rate": 20, "prewarm": true, "bursts": [{"count": 10, "interval": 1}]}, "motion": {"speed": 1}})");
    world.set_budget("", 100);
    const Play first = world.play(effect);
    const auto before = world.read_particles();
    const std::array later = {world.play(effect), world.play(effect), world.play(effect)};

    const auto after = world.read_particles();
    EXPECT_TRUE(same_particles(of_play(after, first), before, 0));
    EXPECT_EQ(of_play(after, later[0]).size(), 40U);
    EXPECT_EQ(of_play(after, later[1]).size(), 20U);
    EXPECT_EQ(of_play(after, later[2]).size(), 0U);
    EXPECT_EQ(world.inspect(later[1]).value().dropped, 20U);
    EXPECT_EQ(world.statistics().dropped, 60U);

    for (const Play play : later) world.stop(play);
    EXPECT_EQ(world.statistics().dropped, 0U);
    EXPECT_EQ(world.inspect().budgets.front().free, 60U);
}

TEST_F(Pitfalls, ATrailStaysWithinItsBudget) {
    world.set_budget("", 50);
    const Play play = world.play(load(R"({"emit": {"perMetre": 1000}})"));
    for (int frame = 1; frame <= 30; ++frame) {
        world.move(play, {.x = static_cast<float>(frame), .y = 0, .z = 0});
        world.update(0.1);
        EXPECT_LE(world.read_particles().size(), 50U);
    }
    EXPECT_GT(world.read_particles().size(), 25U);
    EXPECT_GT(world.statistics().dropped, 900U);
}

TEST_F(Pitfalls, AMoveBetweenUpdateAndDrawDisturbsNothing) {
    const Play play = world.play(load(R"({"space": "world", "emit": {"rate": 100}})"));
    world.update(2);
    const auto before = light();
    world.move(play, kFarRight);
    world.pause(play);
    EXPECT_GT(total_light(before).x, 1);
    EXPECT_TRUE(light() == before);
}

TEST_F(Pitfalls, TheShortfallIsWhatIsReallyWithheld) {
    world.set_budget("", 50);
    const Play bursts =
        world.play(load(R"({"emit": {"bursts": [{"count": 5, "interval": 0.1}]}, "life": 3})"), {.time = 5});
    EXPECT_EQ(world.read_particles().size(), 30U);
    EXPECT_EQ(world.statistics().dropped, 120U);
    world.stop(bursts);

    const Play flow = world.play(load(R"({"emit": {"rate": "p"}})", R"("parameters": {"p": 500},)"), {.time = 2});
    EXPECT_EQ(world.statistics().dropped, 450U);
    world.set(flow, "p", 10.0F);
    EXPECT_EQ(world.statistics().dropped, 0U);
}

TEST_F(Costs, TenThousandPlaysOfTheAnalyticBuiltInsTakeOneDrawAndASteadyFrameAlmostNothing) {
    world.update(0);
    std::vector<Effect> effects;
    for (const std::string& name : analytic_builtins()) {
        if (name != "teleport") effects.push_back(world.load(name));  // Its beams are meshes, which need more passes.
    }
    for (std::uint32_t number = 0; number < 10'000; ++number) {
        const std::uint32_t row = number / 100;
        world.play(effects[number % effects.size()],
                   {.position = {.x = static_cast<float>(number % 100), .y = 0, .z = static_cast<float>(row)}});
    }
    const Viewpoint above{.position = {.x = 50, .y = 130, .z = 60}, .target = {.x = 50, .y = 0, .z = 50}};
    stage.draw(above);
    EXPECT_EQ(world.statistics().pipelines_created, 0U);

    for (int frame = 0; frame < 2; ++frame) {
        const std::uint64_t before = cli::allocations();
        world.update(1.0 / 60);
        stage.draw(above);
        EXPECT_EQ(cli::allocations(), before);
        world.wait();
        const Statistics stats = world.statistics();
        EXPECT_EQ(stats.plays, 10'000U);
        EXPECT_EQ(stats.dropped, 0U);
        EXPECT_GT(stats.particles.value(), 900'000U);
        EXPECT_LE(stats.draw_calls, 1U);  // None where tiles blend them.
        EXPECT_LT(stats.upload_bytes, 1024U);
        EXPECT_EQ(stats.gpu_resources_created + stats.pipelines_created, 0U);
    }
}

TEST_F(Costs, AnEmitterAtRestKeepsNoStateForItsParticles) {
    const auto bytes_with = [this](int count) {
        const Play play = world.play(load(concat(R"({"emit": {"count": )", count, "}}")), {.position = kFarRight});
        world.update(0);
        stage.draw(kFlatView);
        EXPECT_LT(world.statistics().upload_bytes, 1024U);
        world.stop(play);
        return static_cast<double>(world.statistics().gpu_bytes);
    };
    // What grows is a frame's scratch: 8 bytes for every 64 particles.
    const double with_fewer = bytes_with(600'000);
    EXPECT_LT(bytes_with(3'000'000) - with_fewer, 2'400'000 / 7.0);
}

TEST_F(Costs, StartingMovingAndEndingPlaysAllocatesNothing) {
    const Effect dust = world.load("dust");
    const Play trail = world.play(load(R"({"emit": {"perMetre": 5}})"));
    const std::uint64_t before = cli::allocations();
    EXPECT_GT(before, 0U);
    for (int frame = 1; frame <= 200; ++frame) {
        world.play(dust, {}, {{.name = "color", .value = Color::hex(0x808080)}});
        world.move(trail, {.x = static_cast<float>(frame) / 10, .y = 0, .z = 0});
        world.update(1.0 / 60);
    }
    EXPECT_EQ(cli::allocations(), before);

    stage.draw(kFlatView);
    world.move(trail, kFarRight);
    world.update(0.001);
    stage.draw(kFlatView);
    EXPECT_LT(world.statistics().upload_bytes, 1024U);
}

}  // namespace
}  // namespace brazier::test
