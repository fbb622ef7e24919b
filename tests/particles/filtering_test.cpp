// Sprites show what the artist drew, at any size.
#include "support/images.h"

namespace brazier::test {
namespace {

class SpriteFiltering : public OnGpu {
protected:
    /// Calls `check` with the light of one sprite, and its width in pixels, for each of `sizes` and each rasteriser.
    template <class Check>
    void at_sizes(const Image& image, std::string_view sprite, std::initializer_list<float> sizes, const Check& check) {
        const Effect effect = load(concat(R"({"emit": {"count": 1}, "size": 0.025, "sprite": {"texture": ")",
                                          temporary_file("sprite.png", encode_png(image)), "\", ", sprite, "}}"));
        for (const float pixels : sizes) {
            const Play play = world.play(effect, {.scale = pixels});
            SCOPED_TRACE(concat(image.width, " texels as ", pixels, " pixels, with ", sprite));
            for (const Raster raster : {Raster::Quads, Raster::Compute})
                check(light(kFlatView, {.raster = raster}), pixels);
            world.stop(play);
        }
    }
};

TEST_F(SpriteFiltering, NoFrameBleedsIntoAnotherAtAnySize) {
    for (const auto& sizes : {std::pair(512U, 5U), {100U, 3U}, {21U, 7U}}) {
        const std::uint32_t side = sizes.first;
        const std::uint32_t frames = sizes.second;
        const auto sheet = painted(side, side, [side, frames](std::uint32_t x, std::uint32_t y) {
            const auto is_second = [&](std::uint32_t at) { return ((2 * at) + 1) * frames / (2 * side) == 1; };
            return is_second(x) && is_second(y) ? Texel{255, 0, 0, 255} : Texel{0, 255, 0, 255};
        });
        const std::string flipbook =
            concat(R"("flipbook": {"columns": )", frames, R"(, "rows": )", frames, R"(, "frame": )", frames + 1, "}");
        at_sizes(*sheet, flipbook, {118, 40, 14, 6, 2}, [](const std::vector<float>& drawn, float pixels) {
            EXPECT_EQ(total_light(drawn).g, 0);
            EXPECT_NEAR(total_light(drawn).r / (pixels * pixels), 1, 0.01);
        });
    }
}

TEST_F(SpriteFiltering, ClearTexelsLeaveNoRimAndCutOutsKeepTheirArea) {
    const auto is_white = [](const std::vector<float>& drawn, float /*pixels*/) {
        EXPECT_GT(total_light(drawn).a, 1);
        EXPECT_NEAR(total_light(drawn).r / total_light(drawn).a, 1, 2e-3);
    };
    at_sizes(*white_disc(50), R"("blend": "normal")", {118, 36, 9, 4}, is_white);
    // Between two frames, of which one is clear.
    const auto half_clear =
        painted(16, 8, [](std::uint32_t x, std::uint32_t) { return x < 8 ? kWhiteTexel : kClearTexel; });
    at_sizes(*half_clear, R"("blend": "normal", "flipbook": {"columns": 2, "frame": 0.5, "blend": true})", {20},
             is_white);

    for (const char* blend : {R"("blend": "opaque", "cutoff": 0.5)", R"("blend": "normal", "cutoff": 0.5)"}) {
        at_sizes(*blades_of_grass(300), blend, {100, 54, 26, 14}, [](const std::vector<float>& drawn, float pixels) {
            EXPECT_NEAR(total_light(drawn).r / (pixels * pixels), 0.25, 0.07);
        });
    }
}

}  // namespace
}  // namespace brazier::test
