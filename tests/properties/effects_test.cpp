// Random effects. A failure names its seed, and prints the file.
#include "effect/reference.h"
#include "formats/load.h"
#include "properties/random_effect.h"
#include "support/dice.h"
#include "support/support.h"

namespace brazier::test {
namespace {

using RandomEffects = OnGpu;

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

TEST(RandomEffectBounds, HoldEveryParticleAndThePeakCountsThem) {
    for (std::uint32_t seed = 0; seed < seeds(100); ++seed) {
        const CompiledEffect effect = load_effect_text(random_effect(seed), "random");
        for (const double time : {0.3, 1.1, 2.7}) {
            std::vector<std::uint32_t> alive(effect.info.emitters.size());
            for (const Particle& particle : reference_particles(effect, {.seed = seed}, time)) {
                const EmitterInfo& emitter = effect.info.emitters[particle.emitter];
                const vec3 place = to_glm(particle.position);
                const Box box = emitter.bounds.value();
                ASSERT_LT(glm::distance(place, glm::clamp(place, to_glm(box.min), to_glm(box.max))), 1e-4F)
                    << "seed " << seed;
                ASSERT_LE(++alive[particle.emitter], emitter.peak_particles) << "seed " << seed;
            }
        }
    }
}

}  // namespace
}  // namespace brazier::test
