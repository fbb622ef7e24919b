// What the runtime tells a renderer, and what it asks of one.
#include <map>

#include "formats/load/load.h"
#include "runtime/runtime.h"
#include "support/support.h"

namespace brazier::test {
namespace {

/// Keeps its own copy of the heap, from nothing but a frame's changes.
struct CopyingRenderer final : Backing {
    [[nodiscard]] Capacity capacity() const override { return {}; }
    void resize(Store store, std::uint32_t cells) override {
        if (is_full) fail(ErrorCode::OutOfMemory, "it is full");
        sizes[store] = cells;
        if (store == Store::Heap) heap.resize(cells);
    }
    void resize_atlas(const AtlasSize& size) override { atlas_texels = size.width * size.height * size.layers; }

    /// Returns how many cells and images had changed.
    std::size_t take(const Frame& frame) {
        const std::size_t changes = frame.heap.changes().size() + frame.atlas.changes().size();
        for (const Address address : frame.heap.changes()) heap.at(address) = frame.heap.cells()[address];
        frame.heap.clear_changes();
        frame.atlas.clear_changes();
        return changes;
    }

    std::vector<Cell> heap;
    std::map<Store, std::uint32_t> sizes;
    std::uint32_t atlas_texels = 0;
    bool is_full = false;
};

class Frames : public testing::Test {
protected:
    Play play(Effect effect, const PlayOptions& options = {}) {
        return runtime.effects().play(effect, options, {}, nullptr, {});
    }
    std::size_t changes_after(double seconds) {
        runtime.advance(seconds);
        return renderer.take(runtime.frame(true));
    }
    [[nodiscard]] bool copy_is_whole() { return std::ranges::equal(renderer.heap, runtime.heap().cells()); }

    CopyingRenderer renderer;
    UserFunctions functions{{}};
    Runtime runtime{renderer, functions, 1'000'000};
};

TEST_F(Frames, PlaysThatMerelyGoOnChangeNothingAndAMoveChangesOneCell) {
    const Effect effect =
        runtime.effects().add(load_effect_text(effect_file(R"({"space": "local", "emit": {"count": 5}})"), "e"));
    std::vector<Play> plays(3000);
    for (Play& one : plays) one = play(effect);
    EXPECT_GT(changes_after(0), plays.size());
    EXPECT_EQ(runtime.frame(false).emitters.workload()[Work::Additive], 15'000U);
    EXPECT_EQ(changes_after(60), 0U);
    runtime.effects().plays().move(plays[1234].id, {.position = {1, 2, 3}});
    EXPECT_EQ(changes_after(1), 1U);
    EXPECT_TRUE(copy_is_whole());
}

TEST_F(Frames, ANewRendererIsGivenAllThatTheOldOneHad) {
    play(runtime.effects().add(load_effect("tests/data/everything.json")));
    play(runtime.effects().add(load_effect("explosion")));
    runtime.open_scenery(5000).add_material(
        {.color_map = {std::make_shared<const Image>(load_image("tests/data/scenes/checks.png"))}});
    const std::size_t images = runtime.atlas().changes().size();
    EXPECT_GT(images, 0U);
    changes_after(1);

    renderer.heap.clear();
    const auto sizes = std::exchange(renderer.sizes, {});
    const std::uint32_t atlas_texels = std::exchange(renderer.atlas_texels, 0);
    runtime.restore();
    EXPECT_EQ(runtime.atlas().changes().size(), images);
    changes_after(0);
    EXPECT_TRUE(copy_is_whole());
    EXPECT_EQ(renderer.sizes, sizes);
    EXPECT_EQ(renderer.atlas_texels, atlas_texels);
}

TEST_F(Frames, ARendererThatRefusesMemoryFailsOnlyTheCallThatNeededIt) {
    const Effect effect = runtime.effects().add(load_effect("fire"));
    play(effect);
    const std::vector<Vec3> places(100'000);
    renderer.is_full = true;
    refusal(ErrorCode::OutOfMemory, [&] { play(effect, {.places = places}); });
    changes_after(1);
    EXPECT_EQ(runtime.effects().plays().size(), 1U);
    EXPECT_TRUE(copy_is_whole());
}

TEST_F(Frames, AnImageThatWasOnlyMeasuredIsRefused) {
    refusal(ErrorCode::BadArgument,
            [this] { runtime.atlas().add(std::make_shared<const Image>(Image{8, 8, {}}), {}); });
    EXPECT_TRUE(runtime.atlas().changes().empty());
}

TEST_F(Frames, AnImageThatIsDroppedBeforeAFrameIsNoChange) {
    auto rect = runtime.atlas().add(std::make_shared<const Image>(Image{1, 1, {1, 2, 3, 4}}), {});
    EXPECT_EQ(runtime.frame(false).atlas.changes().size(), 1U);
    rect.reset();
    EXPECT_TRUE(runtime.frame(false).atlas.changes().empty());
}

}  // namespace
}  // namespace brazier::test
