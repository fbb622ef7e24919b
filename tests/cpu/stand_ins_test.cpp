// What needs a GPU has a stand-in, and one warning.
#include "cpu/fixture.h"

namespace brazier::test {
namespace {

constexpr std::string_view kLifted =
    R"({"emit": {"bursts": [{"count": 3}]}, "life": 9, "motion": {"function": "lift"}})";
constexpr std::string_view kFalling = R"({"emit": {"bursts": [{"count": 3}]}, "life": 9, "motion": {"gravity": 9},
    "collision": {"with": [{"type": "depth"}], "then": "stick"}})";
constexpr std::string_view kWgsl = "fn lift(particle: MotionInput) -> vec3f { return vec3f(); }";

float height_after_a_second(CpuWorld& cpu, std::string_view emitter) {
    cpu.play(repeated(emitter, 2), {.position = {.x = 0, .y = 1, .z = 0}, .seed = 1, .time = 1});
    return cpu.world.read_particles().at(0).position.y;
}

TEST(StandIns, AMotionWithNoCallbackAddsNothing) {
    for (const std::string_view wgsl : {std::string_view(), kWgsl}) {
        CpuWorld cpu({}, wgsl);
        EXPECT_EQ(height_after_a_second(cpu, kLifted), 1);
        ASSERT_EQ(cpu.log.size(), 1U);
        EXPECT_TRUE(mentions(cpu.log[0], R"("lift" adds nothing)"));
    }
}

TEST(StandIns, ACallbackMovesParticles) {
    const auto lift = [](const MotionInput& particle) { return Vec3{.x = 0, .y = particle.life, .z = 0}; };
    for (const std::string_view wgsl : {std::string_view(), kWgsl}) {
        CpuWorld cpu({.motions = {{.name = "other", .acceleration = [](const MotionInput&) { return Vec3{}; }},
                                  {.name = "lift", .acceleration = lift}}},
                     wgsl);
        EXPECT_NEAR(height_after_a_second(cpu, kLifted), 1 + 4.5, 0.1);
        EXPECT_TRUE(cpu.log.empty());
    }
}

TEST(StandIns, AMisspeltFunctionIsRefusedIfThereIsWgslToTellBy) {
    CpuWorld cpu({}, kWgsl);
    const std::string misspelt = replaced(std::string(kLifted), R"("lift")", R"("lyft")");
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadFile, [&] { cpu.play(misspelt); }), R"("lift")"));
    EXPECT_TRUE(cpu.log.empty());
}

TEST(StandIns, ASpriteWithAFunctionHasItsPlainLook) {
    CpuWorld cpu;
    const Effect effect =
        cpu.world.load_text(effect_file(R"({"emit": {"count": 4}, "sprite": {"function": "stripes"}})"));
    cpu.world.play(effect);
    EXPECT_EQ(cpu.world.draw_list(list_view()).records.size(), 4U);
    ASSERT_EQ(cpu.world.info(effect).warnings.size(), 1U);
    EXPECT_TRUE(mentions(cpu.world.info(effect).warnings[0], "plain look"));
}

TEST(StandIns, ParticlesPassThroughDepthOrMeetTheGamesSurfaces) {
    CpuWorld blind;
    EXPECT_LT(height_after_a_second(blind, kFalling), -3);
    ASSERT_EQ(blind.log.size(), 1U);
    EXPECT_TRUE(mentions(blind.log[0], "cpu.collide"));

    CpuWorld seeing({.collide = [](Vec3 from, Vec3 to) -> std::optional<SurfaceHit> {
        if (from.y < -1 || to.y >= -1) return std::nullopt;
        return SurfaceHit{.point = {.x = to.x, .y = -1, .z = to.z}, .normal = {.x = 0, .y = 1, .z = 0}};
    }});
    EXPECT_NEAR(height_after_a_second(seeing, kFalling), -1, 0.01);
    EXPECT_TRUE(seeing.log.empty());
}

}  // namespace
}  // namespace brazier::test
