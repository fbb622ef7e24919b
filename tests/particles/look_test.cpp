// Trails, ribbons, meshes, blends and lights, by the pixels that they make.
#include "support/support.h"

namespace brazier::test {
namespace {

constexpr std::string_view kRibbon = R"({"emit": {"rate": 10, "immediate": true}, "life": 1, "size": 0.1,
    "motion": {"velocity": [1, 0, 0]}, "sprite": {"look": "plain", "ribbon": true}})";

class Looks : public OnGpu {
protected:
    /// The light at a point of the flat view, in metres.
    vec3 seen(float x, float y) {
        return light_at(light(), static_cast<std::uint32_t>(80 + (40 * x)), static_cast<std::uint32_t>(60 - (40 * y)));
    }
    void show(std::string_view emitters, double time = 0.5) {
        world.stop(shown_);
        shown_ = world.play(load(emitters, R"("colorSpace": "linear",)"));
        world.update(time);
    }
    void add_wall() {
        world.scenery().add(
            {.mesh = world.add_mesh(make_box({.x = 4, .y = 3, .z = 1})), .position = {.x = 0, .y = 0, .z = -1}});
    }

private:
    Play shown_;
};

TEST_F(Looks, ATrailIsAsLongAsItsSecondsAndHasNoSeams) {
    show(
        R"({"emit": {"bursts": [{"count": 1}]}, "life": 9, "size": 0.2, "position": [-1, 0, 0], "sprite": false, "motion": {"velocity": [2, 0, 0]},
        "trail": {"length": 0.5, "opacity": 1, "sprite": {"look": "plain"}}})",
        1);
    const std::vector<float> drawn = light();
    for (std::uint32_t x = 70; x < 130; ++x) EXPECT_NEAR(light_at(drawn, x, 60).r, x >= 80 && x < 120, 0.01) << x;
    EXPECT_NEAR(total_light(drawn).r, 40 * 8, 4);
}

TEST_F(Looks, AWorldTrailFollowsTheMovesOfItsPlayAndBreaksAtATeleport) {
    const Play play = world.play(load(R"({"emit": {"bursts": [{"count": 1}]}, "life": 9, "size": 0.2, "sprite": false,
        "trail": {"length": 2, "points": 120, "space": "world", "opacity": 1, "sprite": {"look": "plain"}}})"),
                                 {.position = {.x = -1.5F, .y = 0, .z = 0}});
    world.move(play, {.x = -0.5F, .y = 0, .z = 0});
    world.update(0.5);
    world.teleport(play, {.x = 0.5F, .y = 0, .z = 0});
    world.move(play, {.x = 1.5F, .y = 0, .z = 0});
    world.update(0.5);
    for (const float x : {-1.4F, -0.6F, 0.6F, 1.4F}) EXPECT_NEAR(seen(x, 0).r, 1, 0.01) << x;
    for (const float x : {-1.6F, 0.0F, 1.6F}) EXPECT_EQ(seen(x, 0).r, 0) << x;
}

TEST_F(Looks, ACurvedTrailNeverCoversAPixelTwice) {
    show(R"({"emit": {"bursts": [{"count": 1}]}, "life": 9, "size": 0.3, "position": [1, 0, 0], "sprite": false,
        "motion": {"fields": [{"type": "vortex", "axis": [0, 0, 1], "speed": 270}]},
        "trail": {"length": 1, "points": 8, "opacity": 1, "sprite": {"look": "plain"}}})",
         2);
    const std::vector<float> drawn = light();
    for (std::size_t at = 0; at < drawn.size(); at += 4) ASSERT_LT(drawn[at], 1.01);
    EXPECT_NEAR(total_light(drawn).r / (40 * 40), 0.3 * 0.75 * kTurn, 0.05);
}

TEST_F(Looks, RemovingRibbonsLeavesTheRestAsTheyWere) {
    const Effect effect = load(kRibbon);
    std::vector<Play> plays;
    plays.reserve(10);
    for (int row = 0; row < 10; ++row)
        plays.push_back(
            world.play(effect, {.position = {.x = 0, .y = 1.375F - (0.25F * static_cast<float>(row)), .z = 0}}));
    world.update(2.05);
    std::vector<float> expected = light();
    const float each = total_light(expected).r / 10;
    EXPECT_NEAR(each, 0.9 * 40 * 4, 5);
    float left = 10;
    for (const std::uint32_t row : {7, 0, 4, 9, 3}) {
        world.stop(plays[row]);
        world.update(0);
        std::fill_n(expected.begin() + (std::ptrdiff_t{40} * kWidth * row), 40 * kWidth, 0.0F);
        EXPECT_TRUE(light() == expected) << row;
        EXPECT_NEAR(total_light(light()).r, --left * each, 0.1);
    }
}

TEST_F(Looks, TenThousandTrailsComeAndGoWithoutATrace) {
    const Effect effect =
        load(R"({"emit": {"bursts": [{"count": 1}]}, "life": 0.1, "motion": {"speed": 1}, "trail": {"length": 0.1}})");
    const auto wave = [&] {
        for (int number = 0; number < 1000; ++number) world.play(effect);
        world.update(0.05);
        stage.draw(kFlatView);
        EXPECT_EQ(world.statistics().draw_calls, 1U);
        world.update(1);
        stage.draw(kFlatView);
        EXPECT_EQ(world.statistics().draw_calls + world.statistics().plays, 0U);
        return world.statistics().gpu_bytes;
    };
    const std::uint64_t first = wave();
    for (int more = 0; more < 9; ++more) EXPECT_EQ(wave(), first);
}

TEST_F(Looks, AMeshTurnsAndHasASizeForEachAxis) {
    show(R"({"emit": {"count": 1}, "life": 9, "size": 1, "proportions": [2, 0.5, 1], "mesh": {"type": "box"},
        "turns": [{"axis": [0, 0, 1], "angle": 90}], "sprite": {"blend": "opaque"}})");
    EXPECT_NEAR(total_light(light()).r, 80 * 20, 1);
    EXPECT_EQ(seen(0, 0.9F), vec3(1));
    EXPECT_EQ(seen(0.9F, 0), vec3(0));
}

TEST_F(Looks, AParticleThatStopsKeepsItsHeading) {
    // Each sets off along X, and has stopped within a metre.
    const auto stops = {
        R"("motion": {"velocity": [2, 0, 0], "drag": 60})",
        R"("motion": {"velocity": [0, 0, 0], "drag": 60, "force": [{"curve": [[0, 99], [0.1, 0]]}, 0, 0]})",
        R"("motion": {"velocity": [2, 0, 0], "gravity": 0.2, "speedOverLife": {"curve": [[0, 1], [0.02, 0]]}})",
        R"("motion": {"velocity": [2, 0, 0], "drag": 60, "speedLimit": 9})",
        R"("motion": {"velocity": [2, 0, 0], "speedLimit": 0})",
        R"("motion": {"velocity": [2, 0, 0], "gravity": 0.2, "speedLimit": 9, "speedOverLife": {"curve": [[0, 1], [0.02, 0]]}})",
        R"("motion": {"velocity": [2, 0, 0]},
           "collision": {"with": [{"type": "plane", "position": [0.5, 0, 0], "normal": [-1, 0, 0]}], "then": "stick"})",
        R"("motion": {"velocity": [2, 0, 0], "gravity": 9}, "collision": {"with": [{"type": "plane"}], "friction": 1})",
        R"("motion": {"gravity": [9, 0, 0]},
           "collision": {"with": [{"type": "plane", "position": [0.5, 0, 0], "normal": [-1, 0, 0]}]})",
    };
    const auto arrows = {R"("proportions": [1, 10, 1], "mesh": {"type": "box"}, "sprite": {"facing": "heading"})",
                         R"("proportions": [10, 1, 1], "sprite": {"look": "plain", "facing": "velocity"})"};
    for (const char* stop : stops) {
        for (const char* arrow : arrows) {
            show(concat(R"({"emit": {"bursts": [{"count": 1}]}, "life": 10, "size": 0.2, )", stop, ", ", arrow, "}"),
                 8);
            static_cast<void>(light());
            world.update(1);  // A simulated one goes on from the state that it stored.
            const std::vector<float> drawn = light();
            EXPECT_GT(light_at(drawn, 108, 60).r, 0.9) << stop << arrow;
            for (std::uint32_t x = 0; x < kWidth; ++x) ASSERT_EQ(light_at(drawn, x, 45).r, 0) << stop << arrow;
        }
    }
}

TEST_F(Looks, EachBlendHasItsSum) {
    for (const auto& [blend, expected] :
         {std::pair("additive", 1.05), {"normal", 0.65}, {"multiply", 0.6}, {"subtract", 0.6}}) {
        show(concat(
            R"({"emit": {"count": 1}, "size": 1, "color": [0.8, 0.8, 0.8], "position": [0, 0, -1], "sprite": {"look": "plain", "blend": "opaque"}},
            {"emit": {"count": 1}, "size": 1, "color": [0.5, 0.5, 0.5], "opacity": 0.5, "sprite": {"look": "plain", "order": 1, "blend": ")",
            blend, R"("}})"));
        EXPECT_NEAR(seen(0, 0).r, expected, 0.01) << blend;
    }
}

TEST_F(Looks, ASoftSpriteFadesNearScenery) {
    add_wall();
    world.update(0);
    const float wall = seen(0, 0).r;
    show(R"({"emit": {"count": 1}, "size": 1, "sprite": {"look": "plain", "soft": 2}})");
    EXPECT_NEAR(seen(0, 0).r - wall, 0.25, 0.01);
}

TEST_F(Looks, AParticleLightsSceneryAndLitSprites) {
    add_wall();
    world.scenery().set_environment({.sun = {.intensity = 0}, .sky = {.intensity = 0}});
    show(
        R"({"emit": {"count": 1}, "position": [0, 0, 1], "color": [0, 1, 0], "sprite": false, "light": {"intensity": 2}},
        {"emit": {"count": 1}, "position": [1, 0, 0], "sprite": {"look": "plain", "blend": "normal", "lit": true}})");
    for (const float x : {0.0F, 1.0F}) {
        EXPECT_GT(seen(x, 0).g, 0.1) << x;
        EXPECT_EQ(seen(x, 0).r, 0) << x;
    }
    EXPECT_GT(seen(0, 0).g, 2 * seen(-1.9F, 0).g);
}

TEST_F(Looks, HeatMovesOnlyWhatIsBehindIt) {
    const Mesh bar = world.add_mesh(make_box({.x = 0.1F, .y = 3, .z = 0.1F}));
    for (const float x : {-1.5F, -0.2F, 0.0F, 0.2F})
        world.scenery().add({.mesh = bar, .position = {.x = x, .y = 0, .z = -1}});
    world.update(0);
    const std::vector<float> still = light();
    show(R"({"emit": {"count": 1}, "size": 2, "sprite": {"distortion": 0.5}})");
    const std::vector<float> rippled = light();
    std::array<int, 2> changed{};
    for (std::size_t at = 0; at < still.size(); at += 4)
        changed[at / 4 % kWidth > 40 ? 1 : 0] += std::abs(still[at] - rippled[at]) > 0.02 ? 1 : 0;
    EXPECT_EQ(changed[0], 0);
    EXPECT_GT(changed[1], 50);
}

TEST_F(Looks, DissolvingAndDistanceTakeAShareAway) {
    const auto amount = [this](std::string_view fields) {
        show(concat(R"({"shape": {"type": "box", "size": [2, 2, 0]}, "life": 9, "emit": {"count": 400}, "size": 0.4, )",
                    fields, "}"));
        return total_light(light()).r;
    };
    const float whole = amount(R"("sprite": {"look": "plain"})");
    EXPECT_NEAR(amount(R"("sprite": {"look": "plain", "dissolve": 0.5})") / whole, 0.5, 0.2);
    EXPECT_EQ(amount(R"("sprite": {"look": "plain", "dissolve": 1})"), 0);
    EXPECT_EQ(amount(R"("sprite": {"look": "plain"}, "thinning": [11, 20])"), whole);
    EXPECT_EQ(amount(R"("sprite": {"look": "plain"}, "thinning": [1, 9])"), 0);
}

}  // namespace
}  // namespace brazier::test
