// The queue of particles' events: each is read once, or counted.
#include <set>

#include "support/support.h"

namespace brazier::test {
namespace {

class Events : public OnGpu {
protected:
    /// Reads all that are due, none of which may have been read before.
    std::size_t hear() {
        world.wait();
        const std::span<const ParticleEvent> events = world.events();
        for (const ParticleEvent& event : events)
            EXPECT_TRUE(heard.emplace(event.play.id, event.kind, event.id).second);
        return events.size();
    }

    std::set<std::tuple<std::uint64_t, ParticleEvent::Kind, std::uint32_t>> heard;
};

TEST_F(Events, NoLoopLosesOneOrReadsOneTwice) {
    const std::string file = temporary_file("drops.json", effect_file(R"({"life": 0.5, "position": [0, 1, 0],
        "emit": {"rate": 20, "duration": 3, "loop": false, "bursts": [{"count": 5}]}, "motion": {"velocity": [0, -4, 0]},
        "collision": {"with": [{"type": "plane"}], "then": "die"}, "report": ["birth", "death", "collision"]})"));
    const Effect effect = world.load(file);
    const std::vector<std::pair<std::string_view, std::function<void(Play)>>> loops = {
        {"no draw and no read", [&](Play) { run(40, 0.1); }},
        {"one long update", [&](Play) { world.update(3600); }},
        {"a fast play",
         [&](Play play) {
             world.set_speed(play, 500);
             world.update(0.016);
         }},
        {"hidden, and drawn before its first update",
         [&](Play play) {
             stage.draw(kFlatView);
             world.hide(play);
             run(8, 0.5);
         }},
        {"steered between an update and two views",
         [&](Play play) {
             for (int frame = 0; frame < 16; ++frame) {
                 world.update(0.25);
                 world.set_speed(play, frame % 2 == 0 ? 1.2F : 1);
                 if (frame % 3 == 0) world.reload(effect, file);
                 stage.draw(kFlatView);
                 stage.draw(kNearView);
                 hear();
                 EXPECT_TRUE(world.events().empty());
             }
         }},
    };
    for (const auto& [name, loop] : loops) {
        heard.clear();
        loop(world.play(effect));
        hear();
        EXPECT_EQ(heard.size(), 3U * 65) << name;
        EXPECT_EQ(world.statistics().events_dropped, 0U) << name;
        world.stop_all();
    }
}

TEST_F(Events, ALongUpdateSpreadsAMoveAndWhatItCannotDeliverIsCounted) {
    const Play mover = world.play(load(R"({"emit": {"perMetre": 1}, "life": 0.1, "report": ["birth"]})"));
    world.move(mover, {10.5F, 0, 0});
    world.update(21);
    world.stop(mover);
    world.wait();
    const std::span<const ParticleEvent> births = world.events();
    ASSERT_EQ(births.size(), 10U);
    for (std::size_t number = 0; number < births.size(); ++number) {
        EXPECT_NEAR(births[number].position.x, static_cast<double>(number + 1), 1e-3);
        EXPECT_NEAR(births[number].time, 2.0 * static_cast<double>(number + 1), 1e-3);
    }

    world.play(load(R"({"emit": {"bursts": [{"count": 5000}], "loop": false}, "report": ["birth"]})"));
    run(2, 0.1);
    EXPECT_EQ(hear(), 4096U);
    EXPECT_EQ(world.statistics().events_dropped, 5000U - 4096);
    world.stop_all();

    const Effect slow = load(R"({"emit": {"rate": 2}, "life": 0.25, "report": ["birth", "death"]})");
    world.play(slow);
    world.stop(world.play(slow, {.speed = 1000}));  // Its need for short slices goes with it.
    world.update(1000.4);
    stage.draw(kFlatView);
    const std::size_t delivered = hear();
    EXPECT_GT(delivered, 900U);
    EXPECT_EQ(delivered + world.statistics().events_dropped, 4000U);
}

}  // namespace
}  // namespace brazier::test
