// Draw lists: their commands and their order.
#include <algorithm>

#include "cpu/fixture.h"

namespace brazier::test {
namespace {

constexpr std::string_view kSmoke = R"({"emit": {"count": 5}, "sprite": {"blend": "normal"}})";

class Lists : public testing::Test {
protected:
    Play play(std::string_view emitters, const PlayOptions& options = {.seed = 1}) {
        return cpu.play(emitters, options);
    }
    void play_at(std::string_view emitters, float z) {
        play(emitters, {.position = {.x = 0, .y = 0, .z = z}, .seed = 1});
    }

    /// How many records each command has.
    std::vector<std::uint32_t> counts(const ListView& view = list_view()) {
        std::vector<std::uint32_t> found;
        for (const DrawCommand& command : world.draw_list(view).commands) found.push_back(command.count);
        return found;
    }

    CpuWorld cpu;
    World& world = cpu.world;
};

using Counts = std::vector<std::uint32_t>;

TEST_F(Lists, DifferentEffectsShareACommand) {
    play_at(kSmoke, 1);
    play_at(R"({"emit": {"count": 7}, "sprite": {"look": "ring"}})", 0);
    play_at(kSmoke, -1);
    EXPECT_EQ(counts(), Counts{17});
}

TEST_F(Lists, RunFromFarToNearAcrossEffectsInEachView) {
    play_at(kSmoke, 1);
    play_at(R"({"emit": {"count": 2}, "sprite": {"blend": "multiply"}})", 0);
    play_at(repeated(kSmoke, 2), -1);
    EXPECT_EQ(counts(), (Counts{10, 2, 5}));
    EXPECT_EQ(counts(list_view({.position = {.x = 0, .y = 0, .z = -10}})), (Counts{5, 2, 10}));
}

TEST_F(Lists, NoCommandReachesAcrossASplit) {
    play_at(kSmoke, 1);
    play_at(R"({"emit": {"count": 3}})", -1);
    const std::array splits = {30.0F, 10.0F, 2.0F};
    ListView view = list_view();
    view.splits = splits;
    const DrawList list = world.draw_list(view);
    ASSERT_EQ(list.commands.size(), 2U);
    EXPECT_EQ(list.commands[0].count, 3U);
    EXPECT_TRUE(list.commands[0].depth > 10 && list.commands[0].depth <= 30);
    EXPECT_TRUE(list.commands[1].depth > 2 && list.commands[1].depth <= 10);
}

TEST_F(Lists, LeaveOutWhatIsHiddenOrOutOfView) {
    const Play hidden = play(kSmoke);
    world.hide(hidden);
    const Play away = play(kSmoke, {.position = {.x = 50, .y = 0, .z = 0}});
    EXPECT_TRUE(counts().empty());
    world.hide(hidden, false);
    world.teleport(away, {});
    world.update(0);
    EXPECT_EQ(counts(), Counts{10});
}

TEST_F(Lists, ASuspendedPlayEmptiesAndGoesOnWhenSoughtUnlessItIsStopped) {
    const Play smoke = play(kSmoke);
    world.stop(smoke, Stop::Suspend);
    world.update(9);
    EXPECT_EQ(counts(), Counts{});
    ASSERT_TRUE(world.inspect(smoke).value_or(PlayReport{}).suspended);
    world.seek(smoke, 9);
    EXPECT_EQ(counts(), Counts{5});

    for (const Stop how : {Stop::Suspend, Stop::Gently, Stop::Suspend}) world.stop(smoke, how);
    world.update(9);
    EXPECT_FALSE(world.contains(smoke));
}

TEST_F(Lists, HaveTheLightsOfParticles) {
    play(R"({"emit": {"count": 2}, "position": [1, 0, 0], "sprite": false, "light": {"intensity": 3, "range": 9}})");
    const DrawList list = world.draw_list(list_view());
    EXPECT_TRUE(list.records.empty());
    ASSERT_EQ(list.lights.size(), 2U);
    EXPECT_EQ(list.lights[0].position.x, 1);
    EXPECT_EQ(list.lights[0].range, 9);
}

TEST_F(Lists, HaveALightFromOutOfViewOnlyIfItReaches) {
    for (const float x : {8.0F, 16.0F, 40.0F}) {
        play(R"({"emit": {"count": 1}, "light": {"intensity": 3, "range": 5}})",
             {.position = {.x = x, .y = 0, .z = 0}, .scale = 2});
    }
    EXPECT_EQ(world.draw_list(list_view()).lights.size(), 1U);
    EXPECT_EQ(world
                  .draw_list(list_view(
                      {.position = {.x = 28, .y = 0, .z = 10}, .target = {.x = 28, .y = 0, .z = 0}, .ortho_height = 4}))
                  .lights.size(),
              2U);
}

TEST_F(Lists, ABudgetHoldsLongLivesToo) {
    world.set_budget("", 1000);
    play(R"({"emit": {"rate": 10000}, "life": 600, "size": 0.01})");
    for (int frame = 0; frame < 70; ++frame) {
        world.update(10);
        ASSERT_NEAR(static_cast<double>(world.draw_list(list_view()).records.size()), frame < 60 ? 500 : 1000,
                    frame < 60 ? 501 : 1);
    }
}

TEST_F(Lists, ABudgetThinsThem) {
    world.set_budget("", 1000);
    play(
        R"({"emit": {"rate": 1e9}, "size": 0.01}, {"emit": {"rate": 1e6}, "motion": {"speedLimit": 1}, "size": 0.01})");
    world.update(3);
    const std::size_t records = world.draw_list(list_view()).records.size();
    EXPECT_TRUE(records > 500 && records <= 1000) << records;
    EXPECT_GT(world.statistics().dropped, 1'000'000U);
}

TEST_F(Lists, TheDefaultBudgetIsOneThatTheCpuCanList) {
    play(R"({"emit": {"count": 10000000}})");
    EXPECT_EQ(world.inspect().budgets[0].used, 1U << 22U);
    world.set_budget("", 1U << 24U);
    world.update(0);
    EXPECT_EQ(world.statistics().dropped, 0U);
    world.set_budget("", WorldOptions{}.particle_budget);
    EXPECT_EQ(world.inspect().budgets[0].limit, 1U << 22U);
}

TEST_F(Lists, ParentsTooManyToBeBornInAFrameAreThinnedAndCounted) {
    constexpr std::string_view kChild = R"("life": 0.001, "size": 0, "triggers": [{"emitter": 1, "on": "death"}]},
                                           {"emit": {"bursts": [{"count": 1}]}, "life": 0.02, "size": 0})";
    // Each has two million parents in the life of a child.
    for (const char* births :
         {R"("count": 100000)", R"("rate": 1e8)", R"("bursts": [{"count": 100000, "interval": 0.001}])"}) {
        world.set_budget("", 1U << 24U);
        play(concat(R"({"emit": {)", births, "},", kChild), {.seed = 1, .time = 0.5});
        static_cast<void>(world.draw_list(list_view()));
        const Statistics statistics = world.statistics();
        EXPECT_TRUE(statistics.particles > 200'000U && statistics.particles < 700'000U) << births;
        EXPECT_GT(statistics.dropped, 1'000'000U) << births;
        world.update(0);
        world.stop_all();
    }
    const auto tells = [](const std::string& line) { return line.find("would stall the CPU") != std::string::npos; };
    EXPECT_EQ(std::ranges::count_if(cpu.log, tells), 1);
}

TEST_F(Lists, MeshesAmongSpritesShareTheirCommandUnlessThatWastesMoreThanADraw) {
    constexpr std::string_view kBox =
        R"({"emit": {"count": 1}, "mesh": {"type": "box"}, "sprite": {"blend": "normal"}})";
    for (const float z : {-2.0F, 0.0F, 2.0F}) {
        play_at(kBox, z);
        play_at(kSmoke, z + 1);
    }
    EXPECT_EQ(counts().size(), 1U);
    EXPECT_EQ(world.draw_list(list_view()).commands[0].vertices, 36U);
    play_at(R"({"emit": {"count": 20000}, "size": 0.001, "sprite": {"blend": "normal"}})", 4);
    EXPECT_EQ(counts().back(), 20'000U);
    EXPECT_EQ(world.draw_list(list_view()).commands.back().vertices, 6U);
}

TEST_F(Lists, AViewTakesPlaysByTheirLayersAndDistances) {
    const Effect effect = world.load_text(effect_file(kSmoke));
    world.play(effect, {.position = {.x = 0, .y = 0, .z = 1}});
    const Play other = world.play(effect, {.position = {.x = 0, .y = 0, .z = -1}, .layers = 6});
    const auto records = [&](const DrawOptions& options) {
        ListView view = list_view();
        view.options = options;
        return world.draw_list(view).records.size();
    };
    EXPECT_EQ((std::vector<std::size_t>{10, 5, 5, 0}),
              (std::vector{records({}), records({.play_layers = 1}), records({.play_layers = 4}),
                           records({.play_layers = 8})}));
    EXPECT_EQ(records({.play_layers = 1, .plays_from = 10}), 0U);
    EXPECT_EQ(records({.play_layers = 1, .plays_to = 10}), 5U);
    world.set_layers(other, 1);
    EXPECT_EQ(records({.play_layers = 1, .plays_from = 10}), 5U);
    EXPECT_EQ(world.play_depths(list_view().camera).metres, (std::vector{9.0F, 11.0F}));
    EXPECT_THROW(records({.plays_from = 2, .plays_to = 1}), Error);
}

TEST_F(Lists, SpritesThatWouldStallAGpuAreThinnedAndCounted) {
    play(R"({"emit": {"count": 20000}, "size": 9})");
    const std::size_t records = world.draw_list(list_view()).records.size();
    EXPECT_TRUE(records > 2000 && records <= 4096) << records;
    EXPECT_EQ(world.statistics().dropped, 20'000 - records);
    world.update(0);
    EXPECT_EQ(cpu.log.size(), 1U);
}

}  // namespace
}  // namespace brazier::test
