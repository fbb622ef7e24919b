// Handing out cells, and giving memory back after a peak.
#include <map>

#include "formats/load/load.h"
#include "runtime/runtime.h"
#include "support/dice.h"
#include "support/support.h"

namespace brazier::test {
namespace {

struct SizedBacking final : Backing {
    [[nodiscard]] Capacity capacity() const override { return {}; }
    void resize(Store store, std::uint32_t cells) override {
        if (store == Store::Pool && cells > most_pool_cells) fail(ErrorCode::OutOfMemory, "it is full");
        sizes[store] = cells;
        ++resizes;
    }
    void resize_atlas(const AtlasSize& /*size*/) override {}

    std::map<Store, std::uint32_t> sizes;
    std::uint32_t resizes = 0, most_pool_cells = ~0U;
};

/// Whether each cell has its block's number and its own.
bool hold_their_numbers(const Heap& heap, const std::vector<Block>& blocks) {
    for (std::uint32_t number = 0; number < blocks.size(); ++number) {
        for (std::uint32_t cell = 0; cell < blocks[number].cells(); ++cell) {
            if (heap.read<Cell>(blocks[number].address() + cell) != Cell{number, cell}) return false;
        }
    }
    return true;
}

TEST(Allocators, RandomBlocksKeepTheirContentsAndLeaveNoGaps) {
    for (std::uint32_t seed = 0; seed < seeds(4); ++seed) {
        SizedBacking backing;
        Heap heap(backing, Store::Heap);
        std::vector<Block> blocks(200);
        Dice dice(seed);
        for (int round = 0; round < 6; ++round) {
            for (int change = 0; change < 300; ++change) {
                const std::uint32_t number = dice.below(blocks.size());
                blocks[number] = Block(heap, dice.below(dice.one_in(4) ? 300 : 20));
                for (std::uint32_t cell = 0; cell < blocks[number].cells(); ++cell)
                    heap.write(blocks[number].address() + cell, Cell{number, cell});
            }
            std::vector<Block*> movable;
            movable.reserve(blocks.size());
            for (Block& block : blocks) movable.push_back(&block);
            if (round % 2 == 1) {
                heap.compact(movable);
                ASSERT_EQ(heap.top(), 1 + heap.used()) << seed;
            }
            ASSERT_TRUE(hold_their_numbers(heap, blocks)) << seed;
        }
        blocks.clear();
        EXPECT_EQ(Block(heap, 100'000).address(), 1U) << "small blocks are reused at any size";
    }
}

class Memory : public testing::Test {
protected:
    Effect load(std::string_view emitters) {
        return runtime.effects().add(load_effect_text(effect_file(emitters), "e"));
    }
    Play play(Effect effect, const PlayOptions& options = {}) {
        return runtime.effects().play(effect, options, {}, nullptr, {});
    }
    void wait(double seconds) {
        for (int frame = 0; frame < 10 * seconds; ++frame)
            runtime.advance(0.1, [](const Frame& /*frame*/) { return false; });
    }

    SizedBacking backing;
    UserFunctions functions{{}};
    Runtime runtime{backing, functions, 1U << 24U};
};

TEST_F(Memory, GoesBackAfterAPeakThoughWhatCameLastLivesOn) {
    const Effect burst = load(R"({"emit": {"bursts": [{"count": 50}]}, "motion": {"wind": 1}})");
    const auto before = backing.sizes;
    for (int copy = 0; copy < 10'000; ++copy) play(burst);
    const Play last = play(load(R"({"emit": {"rate": 9}, "motion": {"wind": 1}})"));
    EXPECT_GT(backing.sizes[Store::Heap], 10 * before.at(Store::Heap));
    EXPECT_GT(backing.sizes[Store::Pool], 10 * before.at(Store::Pool));
    wait(4);
    EXPECT_LT(backing.sizes[Store::Heap] * sizeof(Cell), 1U << 20U);  // A small heap is kept for the next plays.
    EXPECT_EQ(backing.sizes[Store::Pool], before.at(Store::Pool));
    EXPECT_EQ(runtime.frame(false).emitters.workload().emitters, 1U);
    EXPECT_EQ(runtime.effects().plays().report(last.id).particles, 9U);
}

TEST_F(Memory, ALoadThatComesAndGoesSoonKeepsIt) {
    const Effect burst = load(R"({"emit": {"bursts": [{"count": 200000}]}, "motion": {"wind": 1}})");
    for (int round = 0; round < 8; ++round) {
        if (round == 2) backing.resizes = 0;
        play(burst);
        wait(10);
    }
    EXPECT_EQ(backing.resizes, 0U);
    wait(30);
    EXPECT_EQ(backing.sizes[Store::Pool], Pool::kMinCells);
}

TEST_F(Memory, ALargeFamilyTakesThePoolAsItGrowsAndThenCostsNothing) {
    const Effect effect = load(R"({"emit": {"rate": 1, "immediate": true, "prewarm": 0}, "life": 5,
        "triggers": [{"emitter": 1, "on": "life"}]}, {"emit": {"rate": 600}, "life": 5})");
    play(effect, {.time = 0.2});
    const std::uint64_t young = runtime.frame(false).emitters.workload()[Work::Children];
    wait(12);
    EXPECT_GT(runtime.frame(false).emitters.workload()[Work::Children], 8 * young);
    runtime.heap().clear_changes();
    wait(12);
    EXPECT_TRUE(runtime.heap().changes().empty());
}

TEST_F(Memory, ARefusalLeavesAPartAndTheRestComesWhenThereIsMemory) {
    backing.most_pool_cells = 1'000'000;
    const Play swarm = play(load(R"({"emit": {"count": 1000000}, "motion": {"wind": 1}})"));
    EXPECT_GT(runtime.effects().plays().report(swarm.id).particles, 150'000U);
    EXPECT_GT(runtime.effects().plays().report(swarm.id).dropped, 600'000U);
    backing.most_pool_cells = ~0U;
    wait(7);
    EXPECT_EQ(runtime.effects().plays().report(swarm.id).dropped, 0U);
}

}  // namespace
}  // namespace brazier::test
