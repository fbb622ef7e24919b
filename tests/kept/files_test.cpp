#include <brazier/gltf.hpp>

#include "support/support.h"

namespace brazier::test {
namespace {

class KeptFiles : public testing::Test {
protected:
    const std::string functions = read_file("tests/kept/functions.wgsl");
    Stage stage{{.width = kWidth, .height = kHeight, .portable = true, .world = {.functions = {.text = functions}}}};
    World& world = stage.world();
};

TEST_F(KeptFiles, TheEffectOfVersion1OpensWhole) {
    const Effect effect = world.load("tests/kept/effect.json");
    world.play(effect, {.seed = 1, .time = 1.25});
    stage.draw(kFlatView);
    EXPECT_EQ(world.info(effect).emitters.size(), 22U);
    EXPECT_TRUE(world.info(effect).warnings.empty());
    EXPECT_TRUE(looks_as_it_did(stage.capture(), "kept-effect", 35));
}

TEST_F(KeptFiles, TheSceneOfVersion1OpensWhole) {
    Scene scene(world, "tests/kept/scene.json", {.model_loader = gltf_loader()});
    world.update(2.8);
    scene.update();
    stage.draw(scene.info().cameras.at(0).viewpoint, {.effects = false});  // The looks of built-ins are not promised.
    const SceneInfo& info = scene.info();
    EXPECT_EQ((std::array{info.meshes, info.instances, info.lights, info.plays}), (std::array{8U, 94U, 2U, 1U}));
    EXPECT_TRUE(looks_as_it_did(stage.capture(), "kept-scene", 30));
}

}  // namespace
}  // namespace brazier::test
