#include <brazier/gltf.hpp>
#include <set>

#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

using Scenes = OnScenery;

const SceneOptions& with_models() {
    static const SceneOptions options{.model_loader = gltf_loader()};
    return options;
}

TEST_F(Scenes, TheArenaTakesEightDrawsAndUnderAKilobyteAndCullingChangesNoPixel) {
    const Scene arena(world, "arena");
    stage.draw(kFlatView);
    for (const SceneCamera& camera : arena.info().cameras) {
        world.update(0.4);
        const Statistics stats = measure(camera.viewpoint, {.coarseness = 0});
        EXPECT_EQ(std::tuple(stats.instances, stats.plays, stats.lights, stats.particles),
                  std::tuple(836U, 28U, 28U, 28U * 28));
        EXPECT_LE(stats.draw_calls, 8U);
        EXPECT_LT(stats.upload_bytes, 1024U);
        EXPECT_EQ(stats.pipelines_created + stats.gpu_resources_created, 0U);
        const auto culled = stage.capture_light();
        EXPECT_TRUE(light(camera.viewpoint, {.cull = false, .coarseness = 0}) == culled) << camera.name;
    }
}

TEST_F(Scenes, DeferredShadingDrawsWhatForwardShadingDoesInAViewAndAnInset) {
    for (const char* input : {"arena", "tests/data/scenes/everything.json"}) {
        const Scene scene(world, input, with_models());
        world.update(1.2);
        const std::vector<SceneCamera>& cameras = scene.info().cameras;
        const auto draw = [&](Raster raster) {
            stage.draw(cameras.front().viewpoint, {.raster = raster});
            stage.draw_inset(cameras.back().viewpoint, {.x = 90, .y = 7, .width = 61, .height = 45},
                             {.raster = raster});
            return stage.capture();
        };
        EXPECT_GE(psnr(draw(Raster::Compute), draw(Raster::Quads)), 45) << input;
    }
}

TEST_F(Scenes, BuiltInsLookAsTheyDid) {
    for (const std::string& name : builtin_scenes()) {
        Scene scene(world, name);
        world.update(name == "gallery" ? 1.05 : 2.5);
        scene.update();
        EXPECT_TRUE(looks_as_it_did(picture(scene.info().cameras.at(0).viewpoint), name, 40));
    }
}

TEST_F(Scenes, ActionsGiveOnePictureByAJumpByFramesAndAfterARestart) {
    Scene scene(world, "tests/data/scenes/everything.json", with_models());
    const Viewpoint eye = scene.info().cameras.at(0).viewpoint;
    const Image at_first = picture(eye);
    const auto advance = [&](int frames, double seconds) {
        for (int frame = 0; frame < frames; ++frame) {
            world.update(seconds);
            scene.update();
        }
    };
    advance(1, 7.3);
    const Image jumped = picture(eye);
    EXPECT_TRUE(looks_as_it_did(jumped, "everything", 40));
    EXPECT_LT(psnr(jumped, at_first), 30);
    scene.restart();
    advance(730, 0.01);
    EXPECT_GT(psnr(picture(eye), jumped), 50);
    advance(1, 9e8);
    EXPECT_LT(world.statistics().plays, 5U);
}

TEST(SceneLife, OneThatDoesNotFitOrIsDroppedLeavesTheWorldAsItWas) {
    Stage stage({.width = 8, .height = 8, .world = steady({.scenery = {.capacity = 2000}})});
    World& world = stage.world();
    const auto contents = [&world] {
        return world.statistics().instances + world.statistics().lights + world.statistics().plays;
    };
    const std::string crowded = temporary_file("crowded.json", R"({"format": "brazier-scene", "version": 1,
        "environment": {"sky": {"backdrop": true}}, "meshes": {"box": {"type": "box"}},
        "objects": [{"mesh": "box"}, {"light": {}}, {"effect": "fire"}, {"floor": {}}]})");
    EXPECT_TRUE(mentions(refusal(ErrorCode::OverLimit, [&] { Scene(world, crowded); }),
                         "crowded.json: the scenery's capacity"));
    EXPECT_EQ(contents(), 0U);
    stage.draw({});
    EXPECT_EQ(total_light(stage.capture_light()).w, 0);
    {
        const Scene arena(world, "arena");
        world.scenery().remove(arena.instances("floors")[0]);
        EXPECT_EQ(contents(), 835U + 28 + 28);
    }
    EXPECT_EQ(contents(), 0U);
}

}  // namespace
}  // namespace brazier::test
