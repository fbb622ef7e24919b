#include <brazier/gltf.hpp>

#include "support/support.h"

namespace brazier::test {
namespace {

class KeptFilesOf02 : public testing::Test {
protected:
    Stage stage{{.width = 2 * kWidth, .height = 2 * kHeight, .portable = true, .world = steady()}};
    World& world = stage.world();
};

TEST_F(KeptFilesOf02, TheEffectOpensWhole) {
    const Effect effect = world.load("tests/kept/0.2/effect.json");
    world.play(effect, {.seed = 1, .time = 0.625});
    stage.draw(kFlatView);
    const EffectInfo& info = world.info(effect);
    EXPECT_EQ(info.emitters.size(), 26U);
    EXPECT_EQ(info.parameters.size(), 3U);
    EXPECT_EQ(info.warnings, std::vector<std::string>{});
    EXPECT_TRUE(looks_as_it_did(stage.capture(), "kept-0.2-effect", 35));
}

TEST_F(KeptFilesOf02, TheSceneOpensWhole) {
    Scene scene(world, "tests/kept/0.2/scene.json", {.model_loader = gltf_loader()});
    world.update(1.3);
    scene.update();
    const SceneInfo& info = scene.info();
    stage.draw(info.cameras.at(0).viewpoint);
    EXPECT_EQ((std::array{info.meshes, info.instances, info.lights, info.plays}), (std::array{3U, 6U, 1U, 2U}));
    EXPECT_EQ(info.warnings, std::vector<std::string>{});
    const ClipState clip = world.scenery().clip(scene.instances("leader").front()).value();
    EXPECT_EQ(clip.name, "hop");
    EXPECT_FALSE(clip.loop);
    EXPECT_TRUE(looks_as_it_did(stage.capture(), "kept-0.2-scene", 32));
}

TEST(KeptSpotLightOf02, OpensWithItsCone) {
    World world(WorldOptions{});
    const Scene scene(world, "tests/kept/0.2/spot.json");
    world.update(0);
    const DrawList list =
        world.draw_list({.camera = kFlatView.camera(1, false), .viewport = {.width = 9, .height = 9}});
    ASSERT_EQ(list.spot_lights.size(), 1U);
    const ListSpotLight& spot = list.spot_lights[0];
    EXPECT_FLOAT_EQ(spot.direction.x, 1);
    EXPECT_FLOAT_EQ(spot.angle_scale, 2);
    EXPECT_FLOAT_EQ(spot.angle_offset, -1);
}

}  // namespace
}  // namespace brazier::test
