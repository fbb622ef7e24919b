// What the GPU makes of random effects and random calls. A failure names its seed.
#include "formats/load/load.h"
#include "support/cpu_particles.h"
#include "support/random_calls.h"
#include "support/random_effect.h"

namespace brazier::test {
namespace {

using RandomEffects = OnGpu;
using RandomCalls = OnGpu;

/// Returns how many particles were compared. `share` of them must agree.
std::size_t compare_back_ends(World& gpu, Tier tier, std::uint32_t count, double share) {
    std::size_t compared = 0;
    for (std::uint32_t seed = 0; seed < seeds(count) && !testing::Test::HasFailure(); ++seed) {
        const std::string text = random_effect(seed, tier);
        TwinPlays twins(gpu, load_effect_text(text, "random"), {.seed = seed, .keep = true});
        Dice dice(seed);
        for (int frame = 0; frame < 6; ++frame) {
            const bool sets = frame > 0 && dice.one_in(3);
            const auto power = static_cast<float>(dice.between(0, 2));
            const Vec3 place = to_public({dice.between(-1, 1), 0, frame});
            const double step = dice.between(0.01, 0.9) + 0.000137;
            twins.each([&](World& world, Play play) {
                if (sets) world.set(play, "power", power);
                world.move(play, place);
                world.update(step);
            });
            if (frame % 2 == 0) continue;
            EXPECT_TRUE(twins.mostly_agree(2e-3F, share)) << "seed " << seed << ", frame " << frame << ":\n" << text;
        }
        compared += twins.compared();
    }
    return compared;
}

TEST_F(RandomEffects, AreTheSameOnBothBackEndsThroughMovesAndParameters) {
    EXPECT_GT(compare_back_ends(world, Tier::Analytic, 100, 1), 5000U);
}

TEST_F(RandomEffects, AreTheSameOnBothBackEndsWithFieldsCollidersAndChildren) {
    EXPECT_GT(compare_back_ends(world, Tier::Simulated, 40, 0.95), 2000U);
}

TEST_F(RandomCalls, OnPlaysGiveTheModelsParticles) {
    try_random_plays(world, [](PlaysModel& model) { model.check_particles(); });
}

TEST_F(RandomCalls, OnInstancesDrawThoseThatTheModelShows) {
    try_random_instances(world, [this](std::uint32_t visible) {
        world.update(0);
        stage.draw(kFlatView, {.cull = false});
        world.wait();
        EXPECT_EQ(world.statistics().instances_drawn, visible);
    });
}

}  // namespace
}  // namespace brazier::test
