// Parameters that go beyond their usual range.
#include "support/support.h"

namespace brazier::test {
namespace {

class OpenParameters : public OnGpu {
protected:
    Play play_with(Effect effect, float value, const PlayOptions& options = {}) {
        return world.play(effect, options, std::array{Parameter{.name = "x", .value = value}});
    }
};

TEST_F(OpenParameters, OnlyAWrittenLimitClamps) {
    const std::vector<std::tuple<std::string_view, float, float>> cases = {
        {"2", -7, 5},
        {R"({"default": 2})", -7, 5},
        {R"({"default": 2, "min": 1})", 1, 5},
        {R"({"default": 2, "max": 3})", -7, 3},
        {R"({"default": 2, "min": 1, "max": 3})", 1, 3}};
    for (const auto& [parameter, low, high] : cases) {
        const Effect effect =
            load(R"({"emit": {"count": 1}, "size": "x"})", concat(R"("parameters": {"x": )", parameter, "},"));
        const ParameterInfo info = world.info(effect).parameters[0];
        EXPECT_EQ(std::pair(info.clamps_min, info.clamps_max), std::pair(low == 1, high == 3));
        EXPECT_EQ(std::pair(info.min, info.max), std::pair(low == 1 ? 1.0F : 0.0F, high == 3 ? 3.0F : 2.0F));
        const Play play = play_with(effect, 5);
        EXPECT_EQ(world.read_particles().at(0).size.x, high) << parameter;
        world.set(play, "x", -7.0F);
        EXPECT_EQ(world.read_particles().at(0).size.x, low) << parameter;
        world.stop(play);
    }

    // It stands far out of view, and reaches into it.
    const Effect reaching =
        load(R"({"emit": {"count": 1}, "motion": {"offset": ["x", 0, 0]}})", R"("parameters": {"x": 1},)");
    const Play play = play_with(reaching, 1, {.position = {.x = 100, .y = 0, .z = 0}});
    world.set(play, "x", -100.0F);
    EXPECT_GT(total_light(light()).r, 1);
}

TEST_F(OpenParameters, LivesAndCountsGoBeyondTheUsualRangeAndTheLivingGoOn) {
    const std::string file =
        effect_file(R"j({"emit": {"rate": "10 * x", "prewarm": true}, "life": "x", "motion": {"speed": "sqrt(x)"}})j",
                    R"("parameters": {"x": 1},)");
    const Effect effect = world.load_text(file);
    const Play play = play_with(effect, 3);
    EXPECT_EQ(world.read_particles().size(), 90U);
    world.update(1.01);
    world.set(play, "x", 2.0F);
    world.update(1.01);

    const std::vector<Particle> before = world.read_particles();
    world.set(play, "x", 20.0F);
    EXPECT_TRUE(same_particles(world.read_particles(), before, 0));
    world.update(30);
    EXPECT_NEAR(static_cast<double>(world.read_particles().size()), 4000, 1);
    world.reload(effect, temporary_file("lives.json", file));
    EXPECT_NEAR(static_cast<double>(world.read_particles().size()), 4000, 1);

    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, [&] { world.set(play, "x", 2e6F); }), "a life must be"));
    EXPECT_NEAR(static_cast<double>(world.read_particles().size()), 4000, 1);
}

}  // namespace
}  // namespace brazier::test
