// Tiles and half resolution beside plain quads, with every kind of content, and how a world chooses between them.
#include <algorithm>
#include <thread>

#include "support/support.h"

namespace brazier::test {
namespace {

Stage stage_with(std::uint32_t samples, const WorldOptions& options = {}) {
    return Stage({.width = kWidth, .height = kHeight, .samples = samples, .portable = true, .world = steady(options)});
}

Image picture(Stage& stage, const Viewpoint& viewpoint, const DrawOptions& options) {
    stage.draw(viewpoint, options);
    return stage.capture();
}

std::vector<float> light(Stage& stage, const DrawOptions& options) {
    stage.draw(kFlatView, options);
    return stage.capture_light();
}

void play(Stage& stage, std::string_view emitters, const PlayOptions& options = {}) {
    stage.world().play(stage.world().load_text(effect_file(emitters, R"("colorSpace": "linear",)")), options);
}

/// A black post in front of a sky of 8, whose right edge covers half of the pixels in column 100.
void add_post_before_sky(World& world) {
    Scenery& scenery = world.scenery();
    const Mesh box = world.add_mesh(make_box({1, 9, 0.1F}));
    scenery.add({.mesh = box,
                 .material = scenery.add_material({.color = Color::hex(0), .unlit = true}),
                 .position = {0.0125F, 0, 2}});
    const Material sky = scenery.add_material(
        {.color = Color::hex(0), .emissive = Color::hex(0xffffff), .emissive_strength = 8, .unlit = true});
    scenery.add({.mesh = box, .material = sky, .position = {0, 0, -2}, .scale = {9, 1, 1}});
}

class WithSamples : public testing::TestWithParam<std::uint32_t> {
protected:
    Stage stage = stage_with(GetParam());
    World& world = stage.world();
};

INSTANTIATE_TEST_SUITE_P(Paths, WithSamples, testing::Values(1U, 4U), testing::PrintToStringParamName());

TEST_P(WithSamples, TilesDrawEveryShapeAndBlendAsQuadsDo) {
    Scenery& scenery = world.scenery();
    scenery.add({.mesh = world.add_mesh(make_sphere(0.15F)), .position = {0.1F, 0.2F, 0.2F}});
    scenery.add({.mesh = world.add_mesh(make_plane(3, 3))});
    const auto squares = [](std::string_view blend, std::string_view color) {
        return concat(
            R"({"emit": {"count": 9}, "shape": {"type": "sphere", "radius": 0.5}, "position": [0, 0.4, 0], "size": 0.3,
            "angle": [0, 90], "color": )",
            color, R"(, "sprite": {"look": "plain", "blend": ")", blend, "\"}}");
    };
    const std::vector<std::pair<Effect, float>> effects = {
        {world.load("teleport"), 0.3F},
        {world.load("explosion"), 0.2F},
        {world.load_text(effect_file(
             R"({"emit": {"count": 6}, "shape": {"type": "sphere"}, "position": [0, 0.6, 0], "size": 0.8, "color": "#ff4000", "mesh": {"type": "box"},
            "turns": [{"axis": [1, 1, 0], "spin": 200}], "sprite": {"blend": "normal", "lit": true}})")),
         0.4F},
        {world.load_text(
             effect_file(concat(squares("multiply", "[0.9, 0.3, 0.5]"), ",", squares("subtract", "[0.1, 0.6, 0.2]"),
                                ",", squares("opaque", "[0.8, 0.8, 0.1]"), ",", squares("normal", "[0.2, 0.3, 1, 0.6]"),
                                ",", squares("additive", "[0.5, 0.1, 0.1]")))),
         1},
        {world.load_text(
             effect_file(R"({"emit": {"count": 3}, "position": [0, 0.2, 0.5], "size": 1, "sprite": {"distortion": 0.2}},
            {"emit": {"rate": 9}, "life": 1, "size": 0.2, "color": "#2040ff", "motion": {"speed": [1, 2], "gravity": 3}, "shape": {"type": "cone", "angle": 50},
             "trail": {"length": 0.5, "sprite": {"blend": "normal", "look": "plain"}}})")),
         1}};
    for (const auto& [effect, scale] : effects) {
        world.stop_all();
        world.update(0);
        const Image bare = picture(stage, kNearView, {.raster = Raster::Quads});
        world.play(effect, {.scale = scale, .seed = 2, .time = 0.7});
        EXPECT_LT(psnr(picture(stage, kNearView, {.raster = Raster::Quads}), bare), 35) << world.info(effect).name;
        for (const Viewpoint& view : {Viewpoint{.position = {0.1F, 0.3F, 0.45F}, .target = {0, 0.3F, 0}}, kNearView}) {
            const Image quads = picture(stage, view, {.raster = Raster::Quads});
            EXPECT_GE(psnr(picture(stage, view, {.raster = Raster::Compute}), quads), 42) << world.info(effect).name;
        }
    }
}

TEST_P(WithSamples, TilesLeaveNoSeamBetweenTriangles) {
    // Its edges run through the centres of pixels, and through their samples.
    play(stage,
         R"({"emit": {"count": 1}, "size": 1, "color": [1, 0, 0, 0.5], "mesh": {"type": "box"}, "rotation": [0, 0, 45],
                    "sprite": {"blend": "normal", "facing": "emitter", "sides": "front"}})");
    const auto drawn = light(stage, {.raster = Raster::Compute});
    for (std::uint32_t y = 48; y < 72; ++y) {
        for (std::uint32_t x = 68; x < 92; ++x) ASSERT_NEAR(light_at(drawn, x, y).a, 0.5, 3e-3) << x << ", " << y;
    }
    EXPECT_NEAR(total_light(drawn).a, 800, 20);
}

TEST(Paths, SmokeBehindAnEdgeHidesTheSkyInEverySample) {
    Stage stage = stage_with(4);
    add_post_before_sky(stage.world());
    EXPECT_NEAR(light_at(light(stage, {.raster = Raster::Compute}), 100, 60).g, 4, 0.01);
    play(stage,
         R"({"emit": {"count": 1}, "size": 2, "color": [1, 0, 0], "sprite": {"look": "plain", "blend": "normal"}})");
    for (const Raster raster : {Raster::Quads, Raster::Compute})
        EXPECT_LT(glm::distance(light_at(light(stage, {.raster = raster}), 100, 60), vec4(0.5, 0, 0, 1)), 0.01);
}

class OnBackend : public testing::TestWithParam<Backend> {
protected:
    Stage stage = stage_with(1, {.host = {.asset_folder = "/"}, .backend = GetParam()});
};

INSTANTIATE_TEST_SUITE_P(Paths, OnBackend, testing::Values(Backend::WebGpu, Backend::Cpu),
                         [](const auto& each) { return each.param == Backend::Cpu ? "Cpu" : "WebGpu"; });

TEST_P(OnBackend, HalfResolutionIsSofterButKeepsToTheScenesEdges) {
    add_post_before_sky(stage.world());
    play(stage,
         R"({"emit": {"count": 1}, "size": 2.5, "color": [1, 0, 0], "sprite": {"look": "plain", "blend": "normal"}})");
    const auto halved = light(stage, {.half_resolution = true});
    const auto whole = light(stage, {});
    for (std::uint32_t x = 40; x < 120; ++x)
        EXPECT_LT(glm::distance(light_at(halved, x, 60), light_at(whole, x, 60)), 0.02) << x;
    EXPECT_EQ(light_at(whole, 130, 60).g, 8);
    EXPECT_NEAR(light_at(halved, 130, 60).g, 6, 0.05) << "the square's own edge is blurred";

    play(
        stage,
        R"({"emit": {"count": 1}, "size": 0.25, "position": [-1.75, 0, 0], "color": [0, 0.5, 1], "sprite": {"look": "plain", "blend": "multiply"}})");
    const auto tinted = light(stage, {.half_resolution = true});
    EXPECT_LT(glm::distance(vec3(light_at(tinted, 14, 60)), vec3(0, 4, 8)), 0.01);
    EXPECT_EQ(vec3(light_at(tinted, 15, 60)), vec3(8));
}

TEST_P(OnBackend, AFittedOutlineCutsNothingThatShows) {
    // A diagonal stroke in one frame, and a dot in a corner of the other.
    Image sheet{.width = 128, .height = 64, .rgba = std::vector<std::uint8_t>(std::size_t{4} * 128 * 64)};
    for (std::size_t along = 20; along < 50; ++along) std::fill_n(&sheet.rgba[4 * ((along * 128) + along)], 12, 255);
    std::fill_n(&sheet.rgba[std::size_t{4} * ((12 * 128) + 64 + 9)], 4, 255);
    const std::string texture = concat(R"("texture": ")", temporary_file("strokes.png", encode_png(sheet)),
                                       R"(", "flipbook": {"columns": 2, "frame": "index"})");
    // Tiles go by a sprite's whole square.
    Stage reference = stage_with(1, {.host = {.asset_folder = "/"}});
    for (const std::string& look :
         {texture, std::string(R"("look": "star")"), std::string(R"("look": "polygon", "corners": 3)"),
          std::string(R"("falloff": 0.2)")}) {
        for (const char* size : {"0.7", "2.8"}) {
            const std::string emitter = concat(R"({"emit": {"count": 2}, "angle": 20, "size": )", size,
                                               R"(, "sprite": {"blend": "normal", )", look, "}}");
            for (Stage* each : {&stage, &reference}) {
                each->world().stop_all();
                play(*each, emitter);
            }
            const auto whole = light(reference, {.raster = Raster::Compute});
            const auto fitted = light(stage, {.raster = Raster::Quads});
            EXPECT_GT(total_light(whole).a, 5) << emitter;
            for (std::size_t at = 3; at < whole.size(); at += 4)
                ASSERT_NEAR(fitted[at], whole[at], 0.04) << emitter << " at " << at / 4;
        }
    }
}

TEST_P(OnBackend, AFrameBudgetThinsByPriority) {
    for (const auto& [color, priority] : {std::pair("[1, 0, 0]", 0), std::pair("[0, 1, 0]", 1)}) {
        play(stage,
             concat(R"({"emit": {"count": 2000}, "shape": {"type": "sphere"}, "size": 1, "color": )", color,
                    R"(, "sprite": {"look": "plain", "units": "pixels"}})"),
             {.priority = priority});
    }
    stage.world().set_frame_budget({.seconds = 0.01});
    while (stage.world().statistics().shown_share > 0.5) stage.world().update(0.02);
    const vec4 sum = total_light(light(stage, {}));
    EXPECT_NEAR(sum.r, 1000, 100);
    EXPECT_NEAR(sum.g, 2000, 10);
}

/// The names of the GPU's passes in a frame of so many sprites of this width, and its draws.
std::pair<std::string, std::uint32_t> work_for(const Tuning& tuning, std::uint32_t count, std::uint32_t pixels,
                                               std::string_view blend) {
    Stage stage = stage_with(1, {.measure = true, .tuning = tuning});
    play(stage, concat(R"({"emit": {"count": )", count, R"(}, "size": )", pixels,
                       R"(, "sprite": {"units": "pixels", "blend": ")", blend, "\"}}"));
    EXPECT_GT(total_light(light(stage, {})).r, 0.1);
    stage.world().wait();
    std::string names;
    for (const PassReport& pass : stage.world().inspect().passes) names += pass.name + ", ";
    return {names, stage.world().statistics().draw_calls};
}

TEST(Tuning, ChoosesTheRasterisers) {
    const auto has = [](const auto& work, std::string_view pass) { return work.first.find(pass) != std::string::npos; };
    const Tuning slow_hardware{
        .quad = 8, .quad_pixel = 0.4F, .tile = 1, .tile_pixel = 0.02F, .splat = 0.1F, .splat_pixel = 0.02F};
    const Tuning slow_kernels{.tile = 9, .tile_pixel = 1, .splat = 9, .splat_pixel = 1};
    const auto tiled = work_for(slow_hardware, 10, 40, "normal");
    EXPECT_TRUE(has(tiled, "blend tiles"));
    EXPECT_EQ(tiled.second, 0U);
    const auto drawn = work_for(slow_kernels, 20'000, 2, "additive");
    EXPECT_FALSE(has(drawn, "blend tiles") || has(drawn, "gather splats"));
    EXPECT_EQ(drawn.second, 1U);
    EXPECT_TRUE(has(work_for({}, 20'000, 2, "additive"), "gather splats"));
    EXPECT_FALSE(has(work_for({}, 20, 2, "additive"), "gather splats")) << "too few to pay for the pass";
}

TEST(Tuning, ShadesSceneryForwardWhileDenseMeshesAreInView) {
    Stage stage = stage_with(1, {.measure = true, .tuning = Tuning{.quad = 8, .quad_pixel = 0.4F}});
    World& world = stage.world();
    const Mesh ball = world.add_mesh(make_sphere(0.5F, 48));
    world.scenery().add(std::vector<InstanceData>(10, {.mesh = ball}));
    const auto comes_to_defer = [&](Vec3 target) {
        for (int frame = 0; frame < 20; ++frame) {
            world.update(0);
            stage.draw({.position = {0, 0, 5}, .target = target});
            world.wait();
        }
        const Inspection inspection = world.inspect();
        return std::ranges::count(inspection.passes, "draw surfaces", &PassReport::name) > 0;
    };
    EXPECT_FALSE(comes_to_defer({0, 0, 0}));
    EXPECT_TRUE(comes_to_defer({0, 0, 9})) << "those that are culled cost nothing";
    EXPECT_FALSE(comes_to_defer({0, 0, 0}));
}

TEST(Tuning, LetsTheGpuChooseByWhatTheSpritesCover) {
    // Each addition to a half float is rounded, and tiles add in whole floats. So the light tells the two apart.
    Stage stage =
        stage_with(1, {.tuning = Tuning{.quad = 9, .quad_pixel = 0.02F, .tile = 1, .tile_pixel = 0.2F, .splat = 99}});
    for (const auto& [pixels, expected] : {std::pair(2, Raster::Compute), std::pair(20, Raster::Quads)}) {
        stage.world().stop_all();
        play(stage, concat(R"({"emit": {"count": 5000}, "color": [0.01, 0, 0], "size": )", pixels,
                           R"(, "sprite": {"look": "plain", "units": "pixels"}})"));
        EXPECT_NEAR(light_at(light(stage, {}), 80, 60).r,
                    expected == Raster::Compute ? 50 : light_at(light(stage, {.raster = Raster::Quads}), 80, 60).r,
                    0.1);
        EXPECT_GT(std::abs(light_at(light(stage, {.raster = Raster::Quads}), 80, 60).r - 50), 5);
    }
}

TEST(Tuning, IsMeasuredUnlessOneForThisAdapterAndTargetIsGiven) {
    const auto tuning_with = [](std::optional<Tuning> given, std::string_view adapter, std::uint32_t samples) {
        return Stage({.width = 8, .height = 8, .samples = samples, .world = {.adapter = adapter, .tuning = given}})
            .world()
            .tuning()
            .value();
    };
    Tuning saved = tuning_with({}, "one", 1);
    EXPECT_NE(saved.setup, 0U);
    for (const float cost : {saved.quad, saved.quad_pixel, saved.tile, saved.tile_pixel, saved.splat, saved.splat_pixel,
                             saved.composite_pixel})
        EXPECT_GT(cost, 0);
    saved.quad = 123'456;
    EXPECT_EQ(tuning_with(saved, "one", 1).quad, saved.quad);
    EXPECT_NE(tuning_with(saved, "another", 1).quad, saved.quad);
    EXPECT_NE(tuning_with(saved, "one", 4).quad, saved.quad);
    saved.tile = NAN;
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, [&] { tuning_with(saved, "one", 1); }), "tuning"));
    EXPECT_FALSE(World(WorldOptions{}).tuning());
}

TEST(Start, TheCpuPlaysUntilThePipelinesAreBuiltAndThenHandsOver) {
    Stage stage({.width = kWidth, .height = kHeight, .portable = true, .world = {.tuning = Tuning{}}});
    World& world = stage.world();
    world.play(world.load("explosion"), {.scale = 0.2F, .seed = 1, .time = 0.3});
    // The CPU stands in until an update has found them built.
    const Image early = picture(stage, kNearView, {});
    EXPECT_TRUE(world.statistics().is_compiling);
    const std::uint32_t dispatches = world.statistics().dispatches;
    for (; world.statistics().is_compiling; std::this_thread::sleep_for(std::chrono::milliseconds(5))) world.update(0);
    EXPECT_GE(psnr(picture(stage, kNearView, {}), early), 40);
    EXPECT_GT(world.statistics().dispatches, dispatches + 3);
    EXPECT_GT(total_light(stage.capture_light()).r, 100);
}

}  // namespace
}  // namespace brazier::test
