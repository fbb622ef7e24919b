#include "host_memory.h"
#include "support/dice.h"
#include "support/support.h"

namespace brazier::test {
namespace {

using Soak = OnGpu;

TEST_F(Soak, AMillionStartsAndStopsLeaveMemoryFlat) {
    constexpr int kFrames = 2000;
    constexpr int kStartsEachFrame = 500;
    const std::array effects = {world.load("torch"), world.load("dust"), world.load("gunshot"), world.load("missile")};
    std::vector<Play> plays(300);
    std::uint64_t starts = 0;
    std::vector<std::array<std::uint64_t, 2>> held;
    held.reserve(kFrames);
    Dice dice(1);
    for (int frame = 1; frame <= kFrames; ++frame) {
        for (int start = 0; start < kStartsEachFrame; ++start) {
            Play& slot = dice.among(plays);
            // A few are left to end by themselves.
            world.stop(slot, dice.one_in(400) ? Stop::Gently : Stop::Now);
            slot = world.play(effects[dice.one_in(20) ? 2 + dice.below(2) : dice.below(2)], {.event = ++starts});
            if (dice.one_in(8)) world.move(dice.among(plays), {.x = static_cast<float>(dice.between(0, 0.1))});
        }
        world.update(1.0 / 60);
        if (frame % 100 != 0) continue;
        stage.draw(kNearView);
        world.wait();
        held.push_back({cli::heap_bytes().value(), world.statistics().gpu_bytes});
    }
    EXPECT_EQ(starts, 1'000'000U);
    // The driver's share of the heap wavers by nearly a megabyte. Two bytes kept for each start would pass that.
    const auto [host_early, gpu_early] = held[3];
    EXPECT_LT(held.back()[0], host_early + 1'000'000);
    EXPECT_LT(held.back()[1], gpu_early + 4096);
    RecordProperty("held", testing::PrintToString(held));

    for (const Effect effect : effects) world.unload(effect);
    EXPECT_EQ(world.statistics().plays, 0U);
    EXPECT_EQ(world.inspect().budgets[0].used, 0U);
}

}  // namespace
}  // namespace brazier::test
