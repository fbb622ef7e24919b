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

    [[nodiscard]] std::uint64_t used() const { return world.inspect().budgets.front().used; }
    [[nodiscard]] std::uint64_t dropped() const { return world.statistics().dropped; }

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
    EXPECT_EQ(world.inspect().budgets.front().used, 0U);
    EXPECT_EQ(world.statistics().dropped, 0U);
}

TEST_F(Budgets, ABurstHoldsNothingBeforeItComesOrAfterItHasDied) {
    world.set_budget("", 100);
    const Effect volleys =
        load(R"({"emit": {"bursts": [{"time": 1, "count": 100}, {"time": 3, "count": 100}]}, "life": 0.5})");
    // Four plays, whose eight bursts follow one another.
    for (const double time : {0.0, -0.5, -1.0, -1.5}) world.play(volleys, {.time = time});
    for (int step = 0; step < 24; ++step) {
        EXPECT_EQ(Share(used(), dropped()), Share(step >= 4 && step < 20 ? 100 : 0, 0)) << step;
        world.update(0.25);
    }
}

TEST_F(Budgets, ReservationsGiveWayAndAreNeverReportedAsUsed) {
    world.set_budget("", 1000);
    const Play late = world.play(load(R"({"emit": {"bursts": [{"time": 5, "count": 700}]}})"));
    EXPECT_EQ(used(), 0U);
    const Play early = world.play(load(R"({"emit": {"bursts": [{"count": 1000}]}, "life": 5.5})"));
    EXPECT_EQ(share_of(early), Share(1000, 0));
    EXPECT_EQ(dropped(), 0U) << "the late burst has lost nothing yet";
    world.update(5.25);
    EXPECT_EQ(share_of(late), Share(0, 700));
    world.update(0.5);
    EXPECT_EQ(share_of(late), Share(700, 0));
}

TEST_F(Budgets, ARateIsChargedAsItFillsAndAsItEmpties) {
    world.set_budget("", 1000);
    const Play play = world.play(load(R"({"emit": {"rate": 100, "prewarm": 0}, "life": 100})"));
    run(80, 0.1);
    EXPECT_NEAR(static_cast<double>(used()), 850, 50);
    EXPECT_EQ(dropped(), 0U);
    world.stop(play, Stop::Gently);
    run(104, 1);
    EXPECT_LE(used(), 800U);
    world.update(3.99);
    EXPECT_EQ(dropped(), 0U);
    world.update(0.02);
    EXPECT_EQ(used(), 0U);
}

TEST_F(Budgets, SubEmittersAreChargedForTheParentsThatThereAre) {
    // At its fullest each play has 15,000 children, and it has slots for three times as many.
    const Effect effect = load(R"({"emit": {"rate": 1, "immediate": true, "prewarm": 0}, "life": 5,
        "triggers": [{"emitter": 1, "on": "life"}]}, {"emit": {"rate": 600}, "life": 5})");
    world.set_budget("", 64 * 400);
    for (int copy = 0; copy < 64; ++copy) world.play(effect, {.time = 0.2});
    EXPECT_EQ(dropped(), 0U);
    EXPECT_GE(used(), 64U * 121);
}

TEST_F(Budgets, TenThousandTeleportsAndAsManyExplosionsPlayInFull) {
    EXPECT_FALSE(world.inspect().budgets[1].limit);
    world.set_budget("", 1U << 24U);  // The default on WebGPU.
    for (const char* name : {"teleport", "explosion"}) {
        const Effect effect = world.load(name);
        for (int copy = 0; copy < 10'000; ++copy) world.play(effect);
        for (int step = 0; step < 8; ++step) {
            ASSERT_EQ(dropped(), 0U) << name;
            world.update(0.5);
        }
        EXPECT_EQ(world.statistics().plays, 0U);
    }
}

TEST_F(Budgets, APlayThatWasCutGetsItsParticlesWhateverMakesTheRoom) {
    const Effect loop = load(R"({"emit": {"rate": 20}, "life": 2, "sprite": {"blend": "normal"}, "group": "few"})");
    const Effect hog = load(R"({"emit": {"bursts": [{"count": "n"}]}, "sprite": {"blend": "normal"}, "group": "few"})",
                            R"("parameters": {"n": {"default": 50, "min": 0, "max": 50}},)");
    for (const char* budget : {"", "blended", "few"}) {
        for (int way = 0; way < 4; ++way) {
            world.set_budget(budget, 50);
            const Play first = world.play(hog, {.keep = true});
            const Play second = world.play(loop, {.time = 5});
            ASSERT_EQ(share_of(second), Share(0, 40)) << budget;
            if (way == 0) world.stop(first);
            if (way == 1) world.set_budget(budget, 90);
            if (way == 2) world.set(first, "n", 10.0F);
            world.update(way == 3 ? 1 : 0);
            EXPECT_EQ(share_of(second), Share(40, 0)) << budget << way;
            world.stop_all();
        }
        world.set_budget(budget, 1000);
    }
}

TEST_F(Budgets, RoomGoesToTheMostImportantAndWhatItCannotUseToOthers) {
    world.set_budget("few", 60);
    const Play holder = world.play(sixty, {.priority = 9});
    const Play boxes =
        world.play(load(R"({"group": "few", "emit": {"count": 9}, "mesh": {"type": "box"}})"), {.priority = 1});
    const Play minor = world.play(sixty);
    const Play later = world.play(sixty);
    world.set_budget("few", 60 + 24 + 5);
    world.update(0);
    EXPECT_EQ(share_of(holder), Share(60, 0));
    EXPECT_EQ(share_of(boxes), Share(24, 84));
    EXPECT_EQ(share_of(minor), Share(5, 55));
    EXPECT_EQ(share_of(later), Share(0, 60));
}

TEST_F(Budgets, TheParticlesFollowTheFocusAmongThousandsOfPlays) {
    world.set_budget("few", 600);
    std::vector<Play> plays;
    plays.reserve(2000);
    for (int place = 0; place < 2000; ++place)
        plays.push_back(world.play(sixty, {.position = {static_cast<float>(place), 0, 0}}));
    world.set_focus(Vec3{1999, 0, 0});
    run(8, 0.01);
    EXPECT_EQ(share_of(plays.back()), Share(60, 0));
    EXPECT_EQ(share_of(plays.front()), Share(0, 60));
    EXPECT_EQ(used(), 600U);
}

TEST_F(Budgets, ThePoolGivesWhatItHasNamesItselfAndGivesMoreLater) {
    std::string logged;
    World own({.particle_budget = 1U << 30U, .host = {.log = [&](std::string_view line) { logged = line; }}});
    const Effect swarm = own.load_text(effect_file(R"({"emit": {"count": 30000000}, "motion": {"wind": 1}})"));
    const Play first = own.play(swarm);
    const Play second = own.play(swarm);
    own.update(0);
    const PlayReport report = own.inspect(second).value();
    EXPECT_GT(report.particles, 14'000'000U);
    EXPECT_EQ(report.particles + report.dropped, 30'000'000U);
    EXPECT_TRUE(mentions(logged, "no more memory for simulated particles"));
    const std::vector<BudgetReport> budgets = own.inspect().budgets;
    EXPECT_EQ(std::pair(budgets.front().dropped, budgets.back().dropped), Share(0, report.dropped));

    const Play major = own.play(swarm, {.priority = 1});
    EXPECT_EQ(own.inspect(major).value().dropped, 0U);
    own.stop(major);
    own.stop(first);
    own.update(0);
    EXPECT_EQ(own.statistics().dropped, 0U);
}

}  // namespace
}  // namespace brazier::test
