// Random effects. A failure names its seed.
#include "formats/load/load.h"
#include "support/cpu_particles.h"
#include "support/random_effect.h"
#include "support/support.h"

namespace brazier::test {
namespace {

TEST(RandomEffectBounds, HoldEveryParticleAndThePeakCountsThem) {
    for (std::uint32_t seed = 0; seed < seeds(100); ++seed) {
        const CompiledEffect effect = load_effect_text(random_effect(seed), "random");
        for (const double time : {0.3, 1.1, 2.7}) {
            std::vector<std::uint32_t> alive(effect.info.emitters.size());
            for (const Particle& particle : cpu_particles(effect, time, seed)) {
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

using RandomEffectCharges = OnRuntime;

TEST_F(RandomEffectCharges, CoverAllThatIsAlive) {
    for (std::uint32_t seed = 0; seed < seeds(30); ++seed) {
        const CompiledEffect compiled = load_effect_text(random_effect(seed), "random");
        const Effect effect = world.load_text(random_effect(seed));
        const Play play = world.play(effect, {.seed = seed});
        // A budget with nothing to spare, so that the play holds only what it needs.
        world.set_budget("", static_cast<std::uint32_t>(world.inspect(play).value().particles));
        for (int step = 0; step < 12; ++step) {
            ASSERT_GE(world.inspect().budgets[0].used, cpu_particles(compiled, 0.23 * step, seed).size())
                << "seed " << seed << ", step " << step;
            ASSERT_EQ(world.statistics().dropped, 0U) << "seed " << seed;
            world.update(0.23);
        }
        world.unload(effect);
        world.set_budget("", WorldOptions{}.particle_budget);
    }
}

}  // namespace
}  // namespace brazier::test
