#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "rules/match.h"

namespace quake {
namespace {

double distance(Vec a, Vec b) { return std::hypot(a.x - b.x, a.z - b.z); }

Angle yaw_from(Vec from, Vec to) {
    return static_cast<Angle>(std::lround(std::atan2(from.x - to.x, from.z - to.z) / (2 * std::numbers::pi) * kTurn));
}

Body run(std::uint8_t keys, Tick ticks, Body body = {.position = {}, .velocity = {}, .health = 1},
         const Floor& floor = {}) {
    for (Tick tick = 1; tick <= ticks; ++tick) body.step({.keys = keys}, floor, tick);
    return body;
}

/// Seats 0 and 1, whose inputs the test writes.
class QuakeDuel : public testing::Test {
protected:
    QuakeDuel() {
        Orders orders{};
        orders[0].move = orders[1].move = Order::Move::Join;
        match.step(orders);
    }

    [[nodiscard]] const Body& body(Seat seat) const { return match.player(seat).body; }
    [[nodiscard]] double gap() const { return distance(body(0).position, body(1).position); }
    [[nodiscard]] Angle toward() const { return yaw_from(body(0).position, body(1).position); }

    /// Seat 0 sees the match `lag` ticks late.
    void step(Input first, Input second = {}, Tick ticks = 1) {
        for (Tick count = 0; count < ticks; ++count) {
            Orders orders{};
            first.number = std::max(match.tick() + 1, lag) - lag;
            second.number = match.tick() + 1;
            orders[0].input = first;
            orders[1].input = second;
            match.step(orders);
        }
    }

    /// Creeps to just within that distance, and waits for the fight.
    void close_to(double millimetres) {
        while (gap() > millimetres + 2000) step({.keys = Forward, .yaw = toward()});
        while (gap() > millimetres) {
            step({.keys = Forward, .yaw = toward()});
            step({}, {}, 3);
        }
        step({}, {}, 2 * kMaxRewind);
        while (match.phase() != Phase::Fight) step({});
    }

    int damage_of(Key key, Angle yaw, Input second = {}) {
        const int before = body(1).health;
        step({.keys = key, .yaw = yaw}, second);
        step({.yaw = yaw}, second, key == HeavyKey ? kHeavyStrike.ends_at : kLightStrike.ends_at);
        return before - body(1).health;
    }

    Match match{1};
    Tick lag = 0;
};

TEST(QuakeRules, TheSineIsRightToAThousandthAllRound) {
    for (std::int32_t angle = -kTurn; angle <= 2 * kTurn; angle += 61)
        ASSERT_NEAR(sine(angle), kUnit * std::sin(angle * 2 * std::numbers::pi / kTurn), kUnit / 1000.0) << angle;
}

TEST(QuakeRules, NoKeysAndNoAnglesGoFasterThanARun) {
    const Floor floor;
    for (std::uint32_t script = 0; script < 200; ++script) {
        Body body{.position = {}, .velocity = {}, .health = 1};
        for (Tick tick = 1; tick < 200; ++tick) {
            const std::uint32_t bits = mix(script, tick / (1 + (script % 40)));
            const Vec before = body.position;
            body.step({.keys = static_cast<std::uint8_t>(bits), .yaw = static_cast<Angle>(bits >> 8U)}, floor, tick);
            ASSERT_LE(distance(before, body.position), kRunSpeed * 1.05) << script;
        }
    }
    EXPECT_EQ(run(Forward, 30).velocity, (Vec{0, 0, -kRunSpeed}));
    EXPECT_EQ(run(0, 20, run(Forward | Left, 30)).velocity, Vec{});
}

TEST(QuakeRules, AJumpClearsOneMissingTileAndARunFallsIn) {
    Floor floor;
    floor.gone.add(tile_at({100, 0, -100}).value());
    const Body at_the_edge{.position = {1750, 0, 0}, .velocity = {0, 0, -kRunSpeed}, .health = 1};
    EXPECT_TRUE(run(Forward, 30, run(Forward | Jump, 1, at_the_edge, floor), floor).is_standing(floor, 0));
    EXPECT_LT(run(Forward | Jump, 60, run(Forward, 3, at_the_edge, floor), floor).position.y, -10000);
}

TEST(QuakeRules, StrikesReachOnlyWithinTheirRangeAndCone) {
    for (const auto& [strike, range] : {std::pair(Strike::Light, 1600), {Strike::Heavy, 3200}}) {
        EXPECT_TRUE(reaches(strike, {}, {0, 0, -range}));
        EXPECT_FALSE(reaches(strike, {}, {0, 0, -range - 1}));
        EXPECT_FALSE(reaches(strike, {}, {0, 0, 500}));
        EXPECT_FALSE(reaches(strike, {}, {0, 1500, -100}));
        const std::int32_t edge = rule_of(strike).half_angle;
        EXPECT_TRUE(reaches(strike, {}, along(facing(edge - degrees(1)), 1000)));
        EXPECT_FALSE(reaches(strike, {}, along(facing(edge + degrees(1)), 1000)));
        EXPECT_FALSE(reaches(strike, {.pitch = INT16_MAX}, {0, 0, 500})) << "no pitch aims backward";
    }
}

TEST(QuakeRules, AQuakeTakesTheRingAndTwoHundredMoreUntilNoneIsLeft) {
    Floor floor;
    floor.quake(10, 7);
    EXPECT_EQ(floor.doomed.list().size(), 396U + 200);
    EXPECT_TRUE(floor.holds(middle_of(0), 9 + kQuakeWarning));
    EXPECT_FALSE(floor.holds(middle_of(0), 10 + kQuakeWarning));
    for (std::uint32_t seed = 0; seed < 50; ++seed) floor.quake(seed, seed);
    EXPECT_EQ(floor.gone.list().size(), kTiles);
}

TEST_F(QuakeDuel, NobodyIsHitFromTooFarOrFromBehind) {
    close_to(3700);
    ASSERT_GT(gap(), 3200);
    EXPECT_EQ(damage_of(HeavyKey, toward()), 0);
    close_to(3100);
    EXPECT_EQ(damage_of(LightKey, toward()), 0);
    EXPECT_EQ(damage_of(HeavyKey, static_cast<Angle>(toward() + (kTurn / 2))), 0);
    EXPECT_EQ(damage_of(HeavyKey, toward()), kHeavyStrike.damage);
    EXPECT_GT(gap(), 7000) << "it is knocked back";
}

TEST_F(QuakeDuel, AStrikeIsJudgedByWhatTheAttackerSaw) {
    lag = 8;
    close_to(1500);
    const Input flee{.keys = Forward, .yaw = toward()};
    step({}, flee, 4);
    ASSERT_GT(gap(), 1600);
    EXPECT_EQ(damage_of(LightKey, toward(), flee), kLightStrike.damage);
}

TEST_F(QuakeDuel, ToClaimAnOlderSightReachesNoFartherBack) {
    lag = 30;
    close_to(1500);
    const Input flee{.keys = Forward, .yaw = toward()};
    step({}, flee, kMaxRewind + 4);
    EXPECT_EQ(damage_of(LightKey, toward(), flee), 0);
}

TEST_F(QuakeDuel, AnInputThatIsGivenAgainDoesNothing) {
    step({.keys = Forward});
    const Body before = body(0);
    Orders again{};
    again[0].input = match.player(0).last;
    for (int count = 0; count < 10; ++count) match.step(again);
    EXPECT_EQ(body(0), before);
}

TEST_F(QuakeDuel, ABlowLandsOnceHoweverLongItsInputsAreHeldBack) {
    lag = 8;
    close_to(3000);
    step({.keys = HeavyKey, .yaw = toward()});
    step({.yaw = toward()}, {}, kHeavyStrike.lands_at);
    for (int count = 0; count < 10; ++count) match.step({});
    EXPECT_EQ(body(1).health, kFullHealth - kHeavyStrike.damage);
}

TEST_F(QuakeDuel, ToJoinAFightAgainIsNoCure) {
    close_to(1500);
    damage_of(LightKey, toward());
    Orders orders{};
    orders[1].move = orders[2].move = Order::Move::Join;
    match.step(orders);
    EXPECT_EQ(std::tuple(body(1).health, body(2).health), std::tuple(kFullHealth - kLightStrike.damage, 0));
}

TEST_F(QuakeDuel, ToSendNothingIsNoWayToHover) {
    step({.keys = Jump});
    for (int count = 0; count < 25; ++count) match.step({});
    EXPECT_EQ(body(0).position.y, 0);
}

TEST_F(QuakeDuel, TheLastStandingWinsAndANewRoundBeginsOnAWholeFloor) {
    while (match.phase() != Phase::Over) step({}, {.keys = Forward});
    EXPECT_EQ(match.winner(), 0);
    EXPECT_NE(match.floor(), Floor{});
    step({}, {}, kCelebration);
    EXPECT_EQ(match.phase(), Phase::Countdown);
    EXPECT_EQ(match.floor(), Floor{});
    EXPECT_EQ(std::ranges::count(match.events(), Event::Kind::Arrival, &Event::kind), 2);
    EXPECT_EQ(body(1).health, kFullHealth);
}

}  // namespace
}  // namespace quake
