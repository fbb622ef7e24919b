// Who gets particles when there are too few, in a world with no device.
#include "support/support.h"

namespace brazier::test {
namespace {

class Budgets : public OnRuntime {
protected:
    /// What a play has, and what it lacks.
    using Share = std::pair<std::uint64_t, std::uint64_t>;

    [[nodiscard]] Share share_of(Play play) const {
        const PlayReport report = world.inspect(play).value();
        return {report.particles, report.dropped};
    }

    Effect sixty = load(R"({"group": "few", "emit": {"count": 60}})");
};

TEST_F(Budgets, AmongEqualsOnlyNewPlaysSuffer) {
    world.set_budget("", 100);
    const std::array plays = {world.play(sixty), world.play(sixty), world.play(sixty)};
    EXPECT_EQ(share_of(plays[0]), Share(60, 0));
    EXPECT_EQ(share_of(plays[1]), Share(40, 20));
    EXPECT_EQ(share_of(plays[2]), Share(0, 60));
    EXPECT_EQ(world.statistics().dropped, 80U);
    for (const Play play : plays) world.stop(play);
    EXPECT_EQ(world.statistics().dropped, 0U);
    EXPECT_EQ(world.inspect().budgets[0].free, 100U);
}

TEST_F(Budgets, AGroupsLimitSparesOtherEmitters) {
    world.set_budget("few", 10);
    EXPECT_EQ(share_of(world.play(sixty)), Share(10, 50));
    EXPECT_EQ(share_of(world.play(load(R"({"emit": {"count": 60}})"))), Share(60, 0));
}

TEST_F(Budgets, ALowerPriorityGivesWayAndGetsItsParticlesBack) {
    world.set_budget("few", 100);
    const Play minor = world.play(sixty);
    const Play major = world.play(sixty, {.priority = 1});
    EXPECT_EQ(share_of(major), Share(60, 0));
    EXPECT_EQ(share_of(minor), Share(40, 20));
    world.stop(major);
    world.update(0);
    EXPECT_EQ(share_of(minor), Share(60, 0));
}

TEST_F(Budgets, APlayGivesWayOnlyToOneMuchNearerTheFocus) {
    world.set_budget("few", 60);
    world.set_focus(Vec3{});
    const Play far = world.play(sixty, {.position = {10, 0, 0}});
    EXPECT_EQ(share_of(world.play(sixty, {.position = {6, 0, 0}})), Share(0, 60));
    EXPECT_EQ(share_of(world.play(sixty, {.position = {4, 0, 0}})), Share(60, 0));
    EXPECT_EQ(share_of(far), Share(0, 60));
}

TEST_F(Budgets, AReplacementTakesTheOldPlaysShareAndARefusedOneLeavesIt) {
    world.set_budget("few", 60);
    const Play old = world.play(sixty);
    refusal(ErrorCode::BadArgument, [&] { world.replace(old, sixty, {.scale = 0}); });
    EXPECT_EQ(share_of(old), Share(60, 0));
    EXPECT_EQ(share_of(world.replace(old, sixty)), Share(60, 0));
    EXPECT_FALSE(world.contains(old));
}

TEST_F(Budgets, AForgottenTeleportDoesNotKeepTheBudget) {
    world.set_budget("", 5000);
    const Play play = world.play(load(R"({"emit": {"perMetre": 1000}})"));
    world.move(play, {100, 0, 0});
    world.update(0.01);
    EXPECT_EQ(world.inspect().budgets.front().free, 0U);
    run(4, 0.3);
    EXPECT_EQ(world.inspect().budgets.front().used, 1024U);
    EXPECT_EQ(world.statistics().dropped, 0U);
}

}  // namespace
}  // namespace brazier::test
