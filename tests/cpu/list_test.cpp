// Draw lists: their commands and their order.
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
