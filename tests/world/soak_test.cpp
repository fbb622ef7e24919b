#include <set>

#include "host_memory.h"
#include "support/dice.h"
#include "support/random_load.h"
#include "support/support.h"

namespace brazier::test {
namespace {

using Soak = OnGpu;

TEST_F(Soak, AMillionStartsAndStopsLeaveMemoryFlat) {
    constexpr int kFrames = 2000;
    constexpr int kStartsEachFrame = 500;
    const std::array effects = {world.load("torch"), world.load("dust"), world.load("gunshot"), world.load("missile")};
    std::vector<Play> plays(300);
    std::uint64_t starts = 0;
    std::vector<std::array<std::uint64_t, 2>> held;
    held.reserve(kFrames);
    Dice dice(1);
    for (int frame = 1; frame <= kFrames; ++frame) {
        for (int start = 0; start < kStartsEachFrame; ++start) {
            Play& slot = dice.among(plays);
            // A few are left to end by themselves.
            world.stop(slot, dice.one_in(400) ? Stop::Gently : Stop::Now);
            slot = world.play(effects[dice.one_in(20) ? 2 + dice.below(2) : dice.below(2)], {.event = ++starts});
            if (dice.one_in(8)) world.move(dice.among(plays), {.x = static_cast<float>(dice.between(0, 0.1))});
        }
        world.update(1.0 / 60);
        if (frame % 100 != 0) continue;
        stage.draw(kNearView);
        world.wait();
        held.push_back({cli::heap_bytes().value(), world.statistics().gpu_bytes});
    }
    EXPECT_EQ(starts, 1'000'000U);
    // The driver's share of the heap wavers by nearly a megabyte. Two bytes kept for each start would pass that.
    const auto [host_early, gpu_early] = held[3];
    EXPECT_LT(held.back()[0], host_early + 1'000'000);
    EXPECT_LT(held.back()[1], gpu_early + 4096);
    RecordProperty("held", testing::PrintToString(held));

    for (const Effect effect : effects) world.unload(effect);
    EXPECT_EQ(world.statistics().plays, 0U);
    EXPECT_EQ(world.inspect().budgets[0].used, 0U);
}

TEST_F(Soak, RandomPlaysDeliverEachEventOnceAndLeaveAWorldAsGoodAsNew) {
    const Effect fire = world.load("fire");
    const auto picture_of_fire = [&] {
        const Play play = world.play(fire, {.seed = 1, .time = 1});
        const Image image = picture();
        world.stop(play);
        return image.rgba;
    };
    const auto when_new = picture_of_fire();
    const std::string file =
        temporary_file("reporter.json", effect_file(R"({"report": ["birth", "death"], "life": [0.1, 0.7],
        "emit": {"bursts": [{"count": 3}, {"time": 0.9, "count": 2}], "loop": false}, "group": "few"})"));
    const Effect reporter = world.load(file);

    for (std::uint32_t seed = 0; seed < seeds(1); ++seed) {
        SCOPED_TRACE(concat("seed ", seed));
        RandomLoad load(world, seed, files_for_a_load());
        Dice dice(seed);
        std::vector<Play> reporters;
        std::set<std::tuple<std::uint64_t, std::uint32_t, ParticleEvent::Kind>> seen;
        const auto read_events = [&] {
            for (const ParticleEvent& event : world.events())
                EXPECT_TRUE(seen.emplace(event.play.id, event.id, event.kind).second) << "it came twice";
        };
        for (int frame = 0; frame < 100; ++frame) {
            for (int call = 0; call < 3; ++call) load.act();
            if (frame % 2 == 0) reporters.push_back(world.play(reporter, {.priority = 2}));
            if (dice.one_in(4)) world.hide(dice.among(reporters), dice.one_in(2));
            if (dice.one_in(20)) world.reload(reporter, file);
            world.update(load.step());
            if (dice.one_in(20)) stage.draw(kNearView);
            if (dice.one_in(3)) read_events();
        }
        world.update(3);
        load.end();
        world.wait();
        EXPECT_EQ(world.statistics().events_dropped, 0U);
        read_events();
        EXPECT_EQ(seen.size(), 10 * reporters.size());
        run(3, 1);
        EXPECT_EQ(world.inspect().budgets[0].used + world.statistics().plays + world.statistics().dropped, 0U);
        EXPECT_TRUE(picture_of_fire() == when_new);
    }
}

TEST_F(Soak, WhatOutlivesAPeakLooksTheSameOnceItsMemoryHasMoved) {
    Scenery& scenery = world.scenery();
    const Mesh box = world.add_mesh(make_box({.x = 0.2F, .y = 0.2F, .z = 0.2F}));
    const Effect dust = world.load("dust");
    const auto crowd = scenery.add(std::vector(20'000, InstanceData{.mesh = box}));
    for (int copy = 0; copy < 10'000; ++copy) world.play(dust);

    const Instance kept = scenery.add({.mesh = box, .position = {.x = 0.3F}});
    scenery.add_light({.position = {.y = 1}});
    const std::array<Vec3, 2> places{{{.x = -0.5F}, {.x = 0.5F}}};
    const std::array plays = {world.play(world.load("missile")), world.play(world.load("torch"), {.places = places})};
    world.move(plays[0], {.y = 0.5F});
    world.update(0.2);
    for (const Play play : plays) world.pause(play);
    scenery.remove(crowd);
    world.unload(dust);
    const Image before = picture();
    const std::uint64_t held = world.statistics().gpu_bytes;

    run(50, 0.1);
    EXPECT_TRUE(picture().rgba == before.rgba);
    EXPECT_LT(world.statistics().gpu_bytes + 3'000'000, held)
        << "48 bytes for each instance, and over 200 for each play";
    scenery.set(kept, {.visible = false});
    EXPECT_FALSE(picture().rgba == before.rgba);
}

}  // namespace
}  // namespace brazier::test
