
#include "formats/load/load.h"
#include "support/cpu_particles.h"
#include "support/support.h"

namespace brazier::test {
namespace {

constexpr std::string_view kLinear = R"("colorSpace": "linear",)";
constexpr std::array kRasters = {Raster::Quads, Raster::Compute};

using Rasters = OnGpu;

std::string square(std::string_view color, std::string_view blend, std::string_view more = "",
                   std::string_view sprite = "") {
    return concat(R"({"emit": {"count": 1}, "size": 1, "color": )", color, ", ", more,
                  R"("sprite": {"look": "plain", )", sprite, R"("blend": ")", blend, "\"}}");
}

TEST_F(Rasters, QuadsAndComputeDrawOnePicture) {
    const std::vector<Viewpoint> views = {
        kNearView, kFlatView, {.position = {.x = 0.1F, .y = 0.15F, .z = 0.3F}}, {.position = {.x = 9, .y = 5, .z = 9}}};
    for (const char* input : {"fire", "magic", "water-fly", "tests/data/everything.json"}) {
        const Play play = world.play(world.load(input), {.time = 0.83});
        for (const Viewpoint& view : views) {
            const Image quads = picture(view, {.raster = Raster::Quads});
            EXPECT_GT(total_light(stage.capture_light()).z + total_light(stage.capture_light()).x, 0.01) << input;
            EXPECT_GE(psnr(picture(view, {.raster = Raster::Compute}), quads), 45) << input;
            EXPECT_GE(psnr(picture(view), quads), 45) << input;
        }
        world.stop(play);
    }
}

TEST_F(Rasters, ADenseSplatMatchesTheReference) {
    const std::string file = effect_file(
        R"({"emit": {"count": 60000}, "shape": {"type": "sphere"}, "size": 0.15, "color": [0.01, 0.0001, 0.00001],
        "sprite": {"plateau": 2, "falloff": 1}})",
        kLinear);
    std::vector<double> sums(std::size_t{kWidth} * kHeight);
    for (const Particle& particle : cpu_particles(load_effect_text(file, ""), 0)) {
        const vec2 center(80 + (40 * particle.position.x), 60 - (40 * particle.position.y));
        for (int y = static_cast<int>(center.y) - 4; y < static_cast<int>(center.y) + 5; ++y) {
            for (int x = static_cast<int>(center.x) - 4; x < static_cast<int>(center.x) + 5; ++x) {
                sums[(y * kWidth) + x] += std::max(1 - std::pow(glm::distance(vec2(x, y) + 0.5F, center) / 3, 2), 0.0);
            }
        }
    }
    world.play(world.load_text(file), {.seed = 0});
    const auto splatted = light(kFlatView, {.raster = Raster::Compute});
    EXPECT_GT(*std::ranges::max_element(sums), 900);
    double total = 0;
    for (std::uint32_t pixel = 0; pixel < sums.size(); ++pixel) {
        ASSERT_NEAR(light_at(splatted, pixel, 0).x, 0.01 * sums[pixel], 1e-3 + (2e-5 * sums[pixel])) << pixel;
        total += sums[pixel];
    }
    // Each of these is far less than the smallest step of a sum.
    EXPECT_NEAR(total_light(splatted).z / (1e-5 * total), 1, 0.02);
}

TEST_F(Rasters, ASumSaturatesAndNeverWraps) {
    world.play(
        load(R"({"emit": {"count": 64}, "size": 0.1, "color": [4096, 1, 0], "sprite": {"look": "plain"}})", kLinear));
    EXPECT_EQ(light_at(light(kFlatView, {.raster = Raster::Compute}), 80, 60), vec4(65504, 64, 0, 0));
}

TEST_F(Rasters, ASumOfFaintSplatsSaturatesToo) {
    world.play(load(
        R"({"emit": {"count": 140000}, "size": 2, "color": [3.9, 0, 0], "sprite": {"look": "plain", "units": "pixels"}})",
        kLinear));
    EXPECT_EQ(light_at(light(kFlatView, {.raster = Raster::Compute}), 80, 60).x, 65504);
}

TEST_F(Rasters, TilesBlendSortedSpritesAsQuadsDoWithNoDraw) {
    Scenery& scenery = world.scenery();
    scenery.add({.mesh = world.add_mesh(make_sphere(0.6F))});
    scenery.add_light({.position = {1, 0.5F, 1}, .color = Color::hex(0xff4000), .intensity = 3});
    // More than a tile looks through at a time; then some that are lit, soft and partly behind the eye; and light.
    const Effect specks = load(R"({"emit": {"count": 40000}, "shape": {"type": "sphere"}, "size": 0.04, "opacity": 0.5,
        "color": {"gradient": [[0, "#ff0000"], [1, "#00ffff"]]}, "sprite": {"blend": "normal"}})");
    const Effect puffs = load(R"({"emit": {"count": 150}, "shape": {"type": "sphere"}, "size": 1.5, "opacity": 0.1,
        "sprite": {"look": "puff", "blend": "normal", "lit": true, "soft": 0.3, "facing": "flat"}})");
    for (const Effect effect : {specks, puffs, world.load("fire")}) world.play(effect, {.position = {0.3F, 0, 0.4F}});

    for (const Viewpoint& view :
         {kFlatView, Viewpoint{.position = {1, 1, 3}}, Viewpoint{.position = {0.3F, 0.5F, 1.2F}}}) {
        for (const ColorSpace space : {ColorSpace::Linear, ColorSpace::Display}) {
            const Image quads = picture(view, {.color_space = space, .raster = Raster::Quads});
            EXPECT_GE(psnr(picture(view, {.color_space = space, .raster = Raster::Compute}), quads), 45);
        }
    }
    world.update(0);
    stage.draw(kFlatView, {.raster = Raster::Compute, .scenery = false});
    EXPECT_EQ(world.statistics().draw_calls, 0U);
}

TEST_F(Rasters, ATileStopsOnlyWhenAllOfItIsOpaque) {
    world.play(load(
        R"({"emit": {"count": 300}, "size": 1, "color": [0, 1, 0], "sprite": {"look": "plain", "blend": "normal"}})",
        kLinear));
    world.play(load(square("[8, 0, 0]", "normal"), kLinear), {.position = {0, 0, -1}, .scale = 2});
    const auto drawn = light(kFlatView, {.raster = Raster::Compute});
    EXPECT_EQ(light_at(drawn, 80, 60), vec4(0, 1, 0, 1));
    EXPECT_EQ(light_at(drawn, 99, 60), vec4(0, 1, 0, 1));
    EXPECT_EQ(light_at(drawn, 100, 60), vec4(8, 0, 0, 1));
}

TEST_F(Rasters, MoreQuadsThanOneListHoldsAreAllDrawn) {
    world.play(load(
        R"({"emit": {"count": 600000}, "shape": {"type": "box", "size": [3.5, 2.5, 1]}, "size": 5, "color": [1, 0, 0],
        "sprite": {"look": "plain", "units": "pixels"}})",
        kLinear));
    EXPECT_NEAR(total_light(light(kFlatView, {.raster = Raster::Quads})).x, 25 * 600'000, 7500);
    EXPECT_EQ(world.statistics().draw_calls, 2U);

    // Where quads are preferred, those that find the list full are splatted.
    world.update(0);
    EXPECT_NEAR(total_light(light()).x, 25 * 600'000, 7500);
    EXPECT_LE(world.statistics().draw_calls, 1U);
}

TEST_F(Rasters, SpritesCoverTheirStatedArea) {
    const std::vector<std::pair<std::string, float>> areas = {
        {square("[1, 0, 0]", "additive"), 1600},
        {square("[1, 0, 0]", "additive", R"("angle": 30,)", R"("scale": [2, 0.5],)"), 1600},
        {square("[1, 0, 0]", "additive", "", R"("units": "pixels", "scale": [10, 6],)"), 60},
        {square("[1, 0, 0]", "additive", "", R"("facing": "flat",)"), 0},
        {square("[1, 0, 0]", "additive", R"("rotation": [30, 0, 0],)", R"("facing": "emitter",)"), 800},
        {square("[1, 0, 0]", "additive", R"("life": 0.001, "motion": {"velocity": [2, 0, 0]},)", R"("stretch": 0.5,)"),
         3200},
    };
    for (const auto& [emitter, area] : areas) {
        const Play play = world.play(load(emitter, kLinear));
        for (const Raster raster : kRasters)
            EXPECT_NEAR(total_light(light(kFlatView, {.raster = raster})).x, area, 0.02 * area) << emitter;
        world.stop(play);
    }
}

TEST_F(Rasters, BlendedSpritesAreSortedAcrossEffectsByTheirPlaysOrderThenDepth) {
    world.play(load(square("[1, 0, 0, 0.5]", "normal"), kLinear), {.position = {.x = 0, .y = 0, .z = 1}});
    world.play(load(square("[0, 1, 0, 0.5]", "normal"), kLinear));
    EXPECT_LT(glm::distance(light_at(light(), 80, 60), vec4(0.5, 0.25, 0, 0.75)), 2e-3);
    EXPECT_LT(
        glm::distance(light_at(light({.position = {.x = 0, .y = 0, .z = -10}}), 80, 60), vec4(0.25, 0.5, 0, 0.75)),
        2e-3);

    world.play(load(square("[0, 0, 1]", "normal"), kLinear), {.position = {.x = 0, .y = 0, .z = -5}, .order = 1});
    EXPECT_EQ(light_at(light(), 80, 60), vec4(0, 0, 1, 1));
    EXPECT_LE(world.statistics().draw_calls, 3U);  // One for each of the three views, or none where tiles blend them.

    // An opaque one hides all that is behind it, whatever the order.
    world.play(load(square("[1, 1, 1]", "opaque"), kLinear), {.position = {.x = 0, .y = 0, .z = 2}});
    EXPECT_EQ(light_at(light(), 80, 60), vec4(1));
}

TEST_F(Rasters, SmokeHidesTheFireOfItsOwnEffect) {
    world.play(load(
        concat(square("[0, 0, 0, 0.75]", "normal", R"("position": [0, 0, 1],)"), ", ", square("[4, 0, 0]", "additive")),
        kLinear));
    EXPECT_NEAR(light_at(light(), 80, 60).x, 1, 5e-3);
}

TEST_F(Rasters, CullingChangesNoPixel) {
    const Effect effect = world.load("tests/data/everything.json");
    for (int number = 0; number < 40; ++number) {
        const float angle = static_cast<float>(number) * 2.4F;
        const Vec3 place{.x = std::cos(angle) * angle / 8, .y = std::sin(3 * angle), .z = std::sin(angle) * angle / 8};
        const Play play = world.play(
            effect,
            {.position = place, .rotation = {.x = place.y, .y = 1, .z = place.x, .w = 2}, .scale = 1 + (place.y / 2)});
        if (number % 2 == 0) world.move(play, {.x = -3 * place.z, .y = 9, .z = place.x});
    }
    world.update(0.7);
    for (const Viewpoint& view :
         {kNearView, kFlatView,
          Viewpoint{.position = {.x = 5, .y = 0, .z = 5}, .target = {.x = 9, .y = 1, .z = 0}, .fov = 20}}) {
        const auto whole = light(view, {.cull = false});
        EXPECT_GT(total_light(whole).x, 1);
        EXPECT_TRUE(light(view) == whole);
    }
}

TEST_F(Rasters, TexturesKeepTheirWayUpTheirFramesAndTheirNeighboursOut) {
    const auto two_by_two = [](std::uint32_t side, std::uint8_t blue) {
        Image image{.width = side, .height = side, .rgba = {}};
        for (std::uint32_t at = 0; at < side * side; ++at) {
            const auto level = [](bool on) { return static_cast<std::uint8_t>(on ? 255 : 0); };
            image.rgba.insert(image.rgba.end(),
                              {level(at % side >= side / 2), level(at / side >= side / 2), blue, 255});
        }
        return concat(R"("texture": ")", temporary_file(concat(side, ".png"), encode_png(image)), "\",");
    };
    const Play whole = world.play(load(square("[1, 1, 1]", "additive", "", two_by_two(50, 128)), kLinear));
    // This makes the atlas grow under the first image.
    const Effect frame = load(square("[1, 1, 1]", "additive", "",
                                     two_by_two(600, 0) + R"("flipbook": {"columns": 2, "rows": 2, "frame": 1},)"),
                              kLinear);
    for (const Raster raster : kRasters) {
        const auto drawn = light(kFlatView, {.raster = raster});
        EXPECT_LT(glm::distance(light_at(drawn, 99, 40), vec4(1, 0, 0.216, 0)), 5e-3);
        EXPECT_LT(glm::distance(light_at(drawn, 60, 79), vec4(0, 1, 0.216, 0)), 5e-3);
        EXPECT_NEAR(light_at(light(kFlatView, {.color_space = ColorSpace::Display, .raster = raster}), 60, 79).z, 0.502,
                    3e-3);
    }
    world.stop(whole);
    world.play(frame);
    for (const Raster raster : kRasters)
        EXPECT_LT(glm::distance(total_light(light(kFlatView, {.raster = raster})), vec4(1600, 0, 0, 0)), 16);
}

TEST_F(Rasters, MipmapsAverageAFinePattern) {
    Image stripes{.width = 256, .height = 256, .rgba = std::vector<std::uint8_t>(std::size_t{4} * 256 * 256, 255)};
    for (std::size_t texel = 0; texel < stripes.rgba.size() / 4; ++texel)
        stripes.rgba[4 * texel] = texel % 4 == 0 ? 255 : 0;
    world.play(load(square("[1, 1, 1]", "additive", "",
                           concat(R"("texture": ")", temporary_file("stripes.png", encode_png(stripes)), "\",")),
                    kLinear));
    const auto drawn = light();
    for (std::uint32_t x = 62; x < 98; ++x) EXPECT_NEAR(light_at(drawn, x, 60).x, 0.25, 0.01);
}

TEST_F(Rasters, BuiltInsLookAsTheyDid) {
    const std::map<std::string, double> times = {{"teleport", 0.7}, {"explosion", 0.3}, {"gunshot", 0.05}};
    for (const std::string& name : builtin_effects()) {
        const bool large = times.contains(name);
        const Play play =
            world.play(world.load(name),
                       {.scale = large ? 0.15F : 1, .seed = 3, .time = times.contains(name) ? times.at(name) : 0.4});
        const Image drawn =
            picture({.position = {.x = 0, .y = 0.7F, .z = 1.3F}, .target = {.x = 0, .y = 0.3F, .z = 0}});
        EXPECT_TRUE(looks_as_it_did(drawn, name, 48));
        world.stop(play);
    }
}

TEST_F(Rasters, TheBackgroundIsShownAsGiven) {
    stage.draw(kFlatView);
    const Image image = stage.capture({.background = Color::hex(0xfe8002)});
    for (std::size_t at = 0; at < image.rgba.size(); ++at)
        ASSERT_EQ(image.rgba[at], (std::array{0xfe, 0x80, 0x02, 0xff})[at % 4]);
}

TEST_F(Rasters, BloomSpreadsLightAndToneMappingKeepsDimColours) {
    world.play(load(square(R"("#804020")", "additive")));
    stage.draw(kFlatView);
    const Image plain = stage.capture({.background = Color::hex(0), .bloom = 0});
    const std::size_t middle = std::size_t{4} * ((60 * kWidth) + 80);
    const std::size_t outside = middle + (std::size_t{4} * 23);
    EXPECT_EQ(plain.rgba[middle], 0x80);
    EXPECT_EQ(plain.rgba[outside], 0);
    EXPECT_GT(stage.capture({.background = Color::hex(0)}).rgba[outside], 10);
}

}  // namespace
}  // namespace brazier::test
