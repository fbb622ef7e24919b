// Whatever a world has been through, it is as good as new once it is empty. tests/world has the events and the GPU.
#include "support/random_load.h"

namespace brazier::test {
namespace {

using RandomLoads = OnRuntime;

/// What a world gives to plays that ask for more than any budget, and more than the pool.
std::vector<std::uint64_t> most_it_gives(World& world) {
    std::vector<std::uint64_t> particles;
    for (const char* emitter :
         {R"({"emit": {"count": 20000000}})", R"({"emit": {"count": 20000000}, "trail": {"length": 1}})"}) {
        const Effect effect = world.load_text(effect_file(emitter));
        particles.push_back(world.inspect(world.play(effect)).value().particles);
        world.unload(effect);
    }
    return particles;
}

void check_the_books(const World& world) {
    const Inspection inspection = world.inspect();
    std::uint64_t of_plays = 0;
    std::uint64_t of_budgets = 0;
    for (const PlayReport& play : inspection.plays) of_plays += play.dropped;
    for (const BudgetReport& budget : inspection.budgets) of_budgets += budget.dropped;
    ASSERT_EQ(of_plays, world.statistics().dropped);
    ASSERT_EQ(of_budgets, of_plays);
}

TEST_F(RandomLoads, LeaveAWorldThatCanDoAllThatANewOneCan) {
    const std::vector<std::uint64_t> when_new = most_it_gives(world);
    bool ran_short = false;
    for (std::uint32_t seed = 0; seed < seeds(4); ++seed) {
        SCOPED_TRACE(concat("seed ", seed));
        RandomLoad load(world, seed, files_for_a_load());
        for (int frame = 0; frame < 150; ++frame) {
            for (int call = 0; call < 5; ++call) load.act();
            world.update(load.step());
            ran_short = ran_short || world.statistics().dropped > 0;
            if (frame % 10 == 0) {
                ASSERT_NO_FATAL_FAILURE(check_the_books(world));
            }
        }

        // With room for all, none is left short. What a trail missed has died a life later.
        for (const char* group : {"", "blended", "few"}) world.set_budget(group, 1U << 24U);
        for (const PlayReport& play : world.inspect().plays) {
            world.pause(play.play, false);
            world.set_speed(play.play, 1);
        }
        run(2, 1);
        EXPECT_EQ(world.statistics().dropped, 0U);

        load.end();
        for (const BudgetReport& budget : world.inspect().budgets) EXPECT_EQ(budget.used + budget.dropped, 0U);
        EXPECT_EQ(most_it_gives(world), when_new);
    }
    EXPECT_TRUE(ran_short);
}

}  // namespace
}  // namespace brazier::test
