// A play's surface that joints bend. tests/lists has its pictures.
#include "support/support.h"

namespace brazier::test {
namespace {

constexpr std::array<Vec3, 3> kTriangle = {{{0, 0, 0}, {0.001F, 0, 0}, {0, 0.001F, 0}}};
constexpr std::array<std::uint32_t, 12> kJoints = {0, 2, 9, 9, 0, 2, 9, 9, 0, 2, 9, 9};
constexpr std::array<float, 12> kWeights = {1, 3, 0, 0, 1, 3, 0, 0, 1, 3, 0, 0};
constexpr std::string_view kOnSurface = R"({"emit": {"bursts": [{"count": 1, "interval": 1}]}, "life": 2.5,
    "shape": {"type": "mesh", "positions": [[0, 0, 0], [1, 0, 0], [0, 1, 0]]}})";

/// Three joints, of which the last has moved along X.
std::array<float, 48> moved_by(float x) {
    std::array<glm::mat4, 3> pose{glm::mat4(1), glm::mat4(1), glm::mat4(1)};
    pose[2][3].x = x;
    return std::bit_cast<std::array<float, 48>>(pose);
}

class Skin : public OnRuntime {
protected:
    /// Along X, to the centimetre, from the oldest.
    std::vector<long> places() {
        std::vector<Particle> particles = world.read_particles();
        std::ranges::sort(particles, std::greater(), &Particle::age);
        std::vector<long> result(particles.size());
        std::ranges::transform(particles, result.begin(),
                               [](const Particle& each) { return std::lround(100 * each.position.x); });
        return result;
    }

    Mesh surface = world.add_mesh({.positions = kTriangle}, {.joints = kJoints, .weights = kWeights});
};

TEST_F(Skin, EachParticleHasThePoseOfItsBirth) {
    const Play play = world.play(load(kOnSurface), {.surface = surface});
    EXPECT_EQ(places(), std::vector<long>{0});
    world.set_joints(play, moved_by(4));
    EXPECT_EQ(places(), std::vector<long>{300});
    for (const float x : {8.0F, 12.0F, 16.0F, 20.0F}) {
        world.update(0.25);
        world.set_joints(play, moved_by(x));
        world.update(0.75);
    }
    EXPECT_EQ(places(), (std::vector<long>{900, 1200, 1500}));
    world.seek(play, 1);
    EXPECT_EQ(places(), (std::vector<long>{1500, 1500}));
}

TEST_F(Skin, ATeleportBeforeOrAfterAPoseLeavesNoStreak) {
    const Effect effect = load(R"({"emit": {"rate": 600}, "life": 1,
        "shape": {"type": "mesh", "positions": [[0, 0, 0], [1, 0, 0], [0, 1, 0]]}})");
    const auto on_the_way = [&](bool before, bool after) {
        const Play play = world.play(effect, {.surface = surface});
        world.update(0.1);
        if (before) world.teleport(play, {});
        world.set_joints(play, moved_by(4));
        if (after) world.teleport(play, {});
        world.update(0.1);
        const auto count = std::ranges::count_if(places(), [](long place) { return place > 0 && place < 300; });
        world.stop(play, Stop::Now);
        return count;
    };
    EXPECT_GT(on_the_way(false, false), 15);
    EXPECT_EQ(on_the_way(true, false), 0);
    EXPECT_EQ(on_the_way(false, true), 0);
}

TEST_F(Skin, BadJointsAreRefused) {
    const auto adding = [this](std::span<const std::uint32_t> joints, std::span<const float> weights) {
        return [=, this] {
            static_cast<void>(world.add_mesh({.positions = kTriangle}, {.joints = joints, .weights = weights}));
        };
    };
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, adding(kJoints, {})), "needs 12 joints and weights"));
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, adding(kJoints, std::array<float, 12>{})),
                         "position 0 of the mesh has no weight"));
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, adding(kJoints, std::array<float, 12>{NAN})), "weight 0"));
    EXPECT_TRUE(
        mentions(refusal(ErrorCode::OverLimit, adding(std::array<std::uint32_t, 12>{1024}, kWeights)), "at most 1024"));

    const Effect effect = load(kOnSurface);
    const Play play = world.play(effect, {.surface = surface});
    const auto setting = [this](Play on, std::span<const float> matrices) {
        return refusal(ErrorCode::BadArgument, [&] { world.set_joints(on, matrices); });
    };
    EXPECT_TRUE(mentions(setting(play, std::array<float, 32>{}), "has 3 joints, but there are 2 matrices"));
    EXPECT_TRUE(mentions(setting(play, std::array<float, 50>{}), "not a multiple of 16"));
    EXPECT_TRUE(mentions(setting(play, moved_by(NAN)), "joint 2 is not finite"));
    EXPECT_TRUE(mentions(setting(world.play(effect), moved_by(0)), "no surface with joints"));
    world.stop(play);
    EXPECT_FALSE(world.set_joints(play, moved_by(0)));
}

}  // namespace
}  // namespace brazier::test
