// What the GPU makes of random effects and random calls. A failure names its seed.
#include "effect/reference.h"
#include "formats/load/load.h"
#include "support/random_calls.h"
#include "support/random_effect.h"

namespace brazier::test {
namespace {

using RandomEffects = OnGpu;
using RandomCalls = OnGpu;

TEST_F(RandomEffects, MatchTheReferenceThroughMovesAndParameters) {
    std::size_t compared = 0;
    for (std::uint32_t seed = 0; seed < seeds(100); ++seed) {
        const std::string text = random_effect(seed);
        const CompiledEffect compiled = load_effect_text(text, "random");
        const Effect effect = world.load_text(text);
        const Play play = world.play(effect, {.seed = seed, .keep = true});
        Script script{.seed = seed};
        Dice dice(seed);
        double time = 0;
        for (int frame = 0; frame < 6; ++frame) {
            if (frame > 0 && dice.one_in(3)) {
                ParameterValues parameters = compiled.initial_parameters;
                world.set(play, "power", parameters[0] = static_cast<float>(dice.between(0, 2)));
                script.changes.push_back({.time = time, .parameters = parameters});
            }
            const Transform place{.position = to_public({dice.between(-1, 1), 0, frame})};
            const double step = dice.between(0.01, 0.9) + 0.000137;
            world.move(play, place.position);
            world.update(step);
            script.path.push_back({.time = time += step, .transform = place});
            if (frame % 2 == 0) continue;
            const std::vector<Particle> expected = reference_particles(compiled, script, time);
            ASSERT_TRUE(same_particles(world.read_particles(), expected, 2e-3F))
                << "seed " << seed << " at " << time << ":\n"
                << text;
            compared += expected.size();
        }
        world.unload(effect);
    }
    EXPECT_GT(compared, 5000U);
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
