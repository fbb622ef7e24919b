// Particles are the same however tight their budget is, and wherever their state lies.
#include "support/random_effect.h"
#include "support/support.h"

namespace brazier::test {
namespace {

using Room = OnGpu;

std::vector<Particle> with_no_play(std::vector<Particle> particles) {
    for (Particle& particle : particles) particle.play = {};
    return particles;
}

TEST_F(Room, TheDefaultBudgetIsTheOneThatHoldsTenThousandTeleports) {
    EXPECT_EQ(world.inspect().budgets[0].limit, 1U << 24U);
}

TEST_F(Room, ABudgetWithNothingToSpareChangesNoParticle) {
    std::string simulated = replaced(read_file("tests/data/simulated.json"), R"("function": "lift",)", "");
    simulated = replaced(simulated, R"("function": "stripes",)", "");
    std::vector<Effect> effects = {world.load_text(simulated, "tests/data/simulated.json"), world.load("explosion"),
                                   world.load("rain")};
    for (std::uint32_t seed = 0; seed < seeds(4); ++seed) effects.push_back(world.load_text(random_effect(seed)));
    for (const Effect effect : effects) {
        std::array<std::vector<std::vector<Particle>>, 2> runs;
        for (const bool tight : {false, true}) {
            const Play play = world.play(effect, {.seed = 3});
            if (tight) world.set_budget("", static_cast<std::uint32_t>(world.inspect(play).value().particles));
            for (int step = 0; step < 7; ++step) {
                run(step, 0.11);
                if (step == 5) world.stop(play, Stop::Gently);
                runs[tight ? 1 : 0].push_back(with_no_play(world.read_particles()));
                EXPECT_GE(world.inspect().budgets[0].used, runs[tight ? 1 : 0].back().size())
                    << world.info(effect).name << step;
            }
            world.stop(play);
        }
        world.set_budget("", WorldOptions{}.particle_budget);
        for (std::size_t step = 0; step < runs[0].size(); ++step)
            EXPECT_TRUE(same_particles(runs[1][step], runs[0][step], 1e-4F)) << world.info(effect).name << step;
    }
}

TEST_F(Room, ALargeFamilyGrowsWholeAndAStarvedLoopIsWholeAtOnce) {
    const Play family = world.play(load(R"({"emit": {"rate": 2, "immediate": true, "prewarm": 0}, "life": 20,
        "triggers": [{"emitter": 1, "on": "birth"}]}, {"emit": {"bursts": [{"count": 5000}]}, "life": 0.1})"),
                                   {.time = 0.05});
    for (std::size_t parents = 1; parents < 8; ++parents) {
        EXPECT_EQ(world.read_particles().size(), parents + 5000);
        world.update(0.5);
    }
    world.stop(family);

    world.set_budget("", 50);
    world.play(load(R"({"emit": {"bursts": [{"count": 50}]}})"));
    const Effect chimney = load(R"({"emit": {"rate": 20, "prewarm": 0}, "life": 2})");
    world.play(chimney, {.time = 3.01});
    world.update(1);
    EXPECT_EQ(world.read_particles().size(), 40U);
}

TEST_F(Room, ThePoolReachesPastOneBufferAndGoesBack) {
    const Effect explosion = world.load("explosion");
    const auto exploding = [&] { return with_no_play(world.read_particles()); };
    Play play = world.play(explosion, {.seed = 1, .time = 0.5, .speed = 0});
    const std::vector<Particle> expected = exploding();
    const Image seen = picture();
    world.stop(play);
    const std::uint64_t held = world.statistics().gpu_bytes;

    // These fill all but 1,700 cells of a buffer of 128 MiB, so the explosion lies on both sides of its end. Hidden,
    // they cost no time.
    const Play sparks =
        world.play(load(R"({"emit": {"bursts": [{"count": 2783000}]}, "motion": {"wind": 1}})"), {.hidden = true});
    play = world.play(explosion, {.seed = 1, .time = 0.5, .speed = 0});
    EXPECT_GT(psnr(picture(), seen), 60);
    EXPECT_GT(world.statistics().gpu_bytes, held + (128U << 20U));
    world.stop(sparks);

    // The texture grows, and keeps what it held.
    play = world.play(load(R"({"emit": {"count": 3500000}, "motion": {"wind": 1}})"));
    EXPECT_EQ(world.statistics().dropped, 0U);
    world.stop(play);
    EXPECT_TRUE(same_particles(exploding(), expected, 0));
    EXPECT_GT(world.statistics().gpu_bytes, held + 300'000'000);
    run(320, 1.0 / 60);
    EXPECT_LT(world.statistics().gpu_bytes, held + 2'000'000);
    EXPECT_TRUE(same_particles(exploding(), expected, 0));
}

}  // namespace
}  // namespace brazier::test
