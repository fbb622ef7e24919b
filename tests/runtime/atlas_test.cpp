// Where images go in the atlas, and how much room they take.
#include "runtime/memory/atlas.h"

#include <algorithm>
#include <cstring>

#include "support/dice.h"
#include "support/support.h"

namespace brazier::test {
namespace {

struct AtlasBacking final : Backing {
    [[nodiscard]] Capacity capacity() const override { return limits; }
    void resize(Store /*store*/, std::uint32_t /*cells*/) override {}
    void resize_atlas(const AtlasSize& wanted) override { size = wanted; }

    [[nodiscard]] double texels() const { return 1.0 * size.width * size.height * size.layers; }

    Capacity limits;
    AtlasSize size;
};

class Packing : public testing::Test {
protected:
    std::shared_ptr<const Atlas::Entry> add(std::uint32_t width, std::uint32_t height, const ImageUse& use = {}) {
        Image image{
            .width = width, .height = height, .rgba = std::vector<std::uint8_t>(std::size_t{4} * width * height)};
        std::memcpy(image.rgba.data(), &++added_, 4);
        return atlas.add(std::make_shared<const Image>(std::move(image)), use);
    }

    AtlasBacking backing;
    Atlas atlas{backing};

private:
    std::uint32_t added_ = 0;
};

TEST_F(Packing, ImagesTakeTheirOwnSizeAndAFullAtlasGrows) {
    std::vector entries = {add(1025, 1025)};
    EXPECT_LT(backing.texels(), 1.25 * 1025 * 1025);
    entries.clear();
    for (int number = 0; number < 17; ++number) entries.push_back(add(2049, 2049));
    EXPECT_LT(backing.texels(), 1.4 * 17 * 2049 * 2049);
    EXPECT_GT(backing.size.layers, 1U);

    entries.clear();
    atlas.shrink();
    EXPECT_EQ(backing.size, AtlasSize{});
}

TEST_F(Packing, RandomImagesNeverShareATexelOfAnyLevel) {
    backing.limits.atlas_side = 512;
    backing.limits.atlas_layers = 3;
    Dice dice(1);
    std::vector<std::shared_ptr<const Atlas::Entry>> entries(30);
    int refused = 0;
    for (std::uint32_t turn = 0; turn < seeds(400); ++turn) {
        auto& entry = dice.among(entries);
        entry.reset();
        if (dice.one_in(5)) atlas.shrink();
        const std::uint32_t width = dice.one_in(9) ? 512 : 1 + dice.below(300);
        const std::uint32_t height = dice.one_in(2) ? width : 1 + dice.below(300);
        const ImageUse use{.columns = 1 + dice.below(7), .rows = dice.one_in(2) ? 1 : 1 + dice.below(7)};
        try {
            entry = add(width, height, use);
        } catch (const Error& error) {
            ASSERT_EQ(error.code(), ErrorCode::OverLimit);
            ++refused;
        }

        std::vector<Shelves::Rect> rects;
        for (const auto& kept : entries) {
            if (kept) rects.push_back(kept->main);
            if (kept && kept->tail) rects.push_back(*kept->tail);
        }
        const AtlasSize& size = backing.size;
        ASSERT_TRUE(size.width <= 512 && size.height <= 512 && size.layers <= 3);
        for (const Shelves::Rect& a : rects) {
            ASSERT_TRUE(a.x + a.width <= size.width && a.y + a.height <= size.height && a.layer < size.layers) << turn;
            ASSERT_EQ((a.x | a.y | a.width | a.height | size.width | size.height) % a.alignment, 0U) << turn;
            const auto overlaps = [&a](const Shelves::Rect& b) {
                return a.layer == b.layer && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
                       b.y < a.y + a.height;
            };
            ASSERT_EQ(std::ranges::count_if(rects, overlaps), 1) << turn;
        }
    }
    EXPECT_GT(refused, 0);
}

}  // namespace
}  // namespace brazier::test
