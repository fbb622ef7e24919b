// It needs no GPU, but counts calls of operator new, which a sanitized program cannot.
#include "cpu/fixture.h"
#include "host_memory.h"

namespace brazier::test {
namespace {

TEST(ListCosts, ASteadyFrameAllocatesNothing) {
    CpuWorld cpu;
    World& world = cpu.world;
    std::vector<Play> plays;
    for (const char* input : {"fire", "tests/data/everything.json", "tests/data/simulated.json"})
        plays.push_back(world.play(world.load(input), {.seed = 1}));
    std::size_t records = 0;
    const auto run = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            for (const Play each : plays)
                world.move(each, {.x = std::sin(static_cast<float>(world.time())), .y = 0, .z = 0});
            world.update(1.0 / 30);
            static_cast<void>(world.events());
            records = world.draw_list(list_view()).records.size();
        }
    };
    run(600);
    const std::uint64_t before = cli::allocations();
    run(100);
    EXPECT_EQ(cli::allocations() - before, 0U);
    EXPECT_GT(records, 500U);
}

}  // namespace
}  // namespace brazier::test
