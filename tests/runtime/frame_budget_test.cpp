#include "support/support.h"

namespace brazier::test {
namespace {

constexpr double kBudget = 1.0 / 60;

class FrameBudgets : public OnRuntime {
protected:
    void SetUp() override {
        const Effect specks = load(R"({"emit": {"count": 1000}, "shape": {"type": "sphere"}, "size": 0.1})");
        for (const int priority : {-5, 7}) world.play(specks, {.priority = priority, .layers = priority < 0 ? 1U : 2U});
        world.play(load(R"({"emit": {"count": 1}, "size": 0.1})"), {.priority = -5, .layers = 4});
        world.set_frame_budget({.seconds = kBudget});
    }

    /// Of the unimportant play, the important one, and the single flash.
    std::array<std::size_t, 3> shown() {
        const auto records = [this](std::uint32_t layers) {
            return world
                .draw_list({.camera = kFlatView.camera(1, false),
                            .viewport = {.width = 99, .height = 99},
                            .options = {.play_layers = layers}})
                .records.size();
        };
        return {records(1), records(2), records(4)};
    }
};

TEST_F(FrameBudgets, ThinsTheLeastImportantFirstAndSmoothly) {
    run(60, kBudget);
    auto before = shown();
    EXPECT_EQ(before, (std::array<std::size_t, 3>{1000, 1000, 1}));
    for (int frame = 0; frame < 120; ++frame) {
        world.update(2 * kBudget);
        const auto now = shown();
        EXPECT_LT(before[0] + before[1], now[0] + now[1] + 80) << frame;
        EXPECT_TRUE(now[1] == 1000 || now[0] < 280) << frame;
        EXPECT_EQ(now[2], 1U);
        before = now;
    }
    for (const std::size_t left : {before[0], before[1]}) EXPECT_NEAR(static_cast<double>(left), 220, 50);
    EXPECT_FLOAT_EQ(world.statistics().shown_share, 0.2F);
    EXPECT_EQ(world.statistics().dropped, 0U);

    run(250, kBudget / 2);
    EXPECT_GT(shown()[1], shown()[0] + 200);
    world.set_frame_budget({});
    run(250, kBudget);
    EXPECT_EQ(shown()[0], 1000U);
    EXPECT_EQ(world.statistics().shown_share, 1);
}

TEST_F(FrameBudgets, SettlesWhereFramesFit) {
    // A game with a fixed step, in which all the particles would take twice the budget.
    double seconds = 0;
    for (int frame = 0; frame < 600; ++frame) {
        const auto now = shown();
        seconds = kBudget * static_cast<double>(now[0] + now[1]) / 1000;
        world.note_frame_time(seconds);
        world.update(kBudget);
    }
    EXPECT_NEAR(seconds / kBudget, 1.03, 0.1);
}

TEST_F(FrameBudgets, IgnoresALoneHitch) {
    for (int second = 0; second < 5; ++second) {
        run(59, kBudget);
        world.update(0.4);
        EXPECT_EQ(world.statistics().shown_share, 1);
    }
}

TEST_F(FrameBudgets, RefusesWhatIsNoBudget) {
    EXPECT_TRUE(
        mentions(refusal(ErrorCode::BadArgument, [this] { world.set_frame_budget({.seconds = 16.7}); }), "seconds"));
    EXPECT_TRUE(
        mentions(refusal(ErrorCode::BadArgument, [this] { world.set_frame_budget({.least_share = 2}); }), "share"));
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, [this] { world.note_frame_time(NAN); }), "time"));
}

}  // namespace
}  // namespace brazier::test
