#include "host_memory.h"
#include "support/posed_model.h"
#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

constexpr Viewpoint kPuppetView{.position = {.x = 1.5F, .y = 1.5F, .z = 4.5F},
                                .target = {.x = 0.2F, .y = -0.2F, .z = 0}};

/// Of many rings, though at rest it could do with two.
Geometry straight_tube() {
    std::vector<Vec2> outline(33);
    for (std::size_t ring = 0; ring < outline.size(); ++ring)
        outline[ring] = {0.2F, (static_cast<float>(ring) / 16) - 1};
    Geometry tube = make_lathe(outline, 16);
    tube.uvs.clear();
    return tube;
}

class Crowds : public OnScenery {
protected:
    /// Decibels between the puppet and a still copy of it in that pose.
    double likeness(std::initializer_list<ClipAt> mix, DrawOptions options = {}, const Viewpoint& view = kPuppetView) {
        InstanceData data = scenery.get(puppet).value();
        data.mesh = scenery.add_model(posed_model(model, mix));
        data.layers = 2;
        const Instance copy = scenery.add(data);
        options.layers = 1;
        const Image posed = picture(view, options);
        options.layers = 2;
        const double decibels = psnr(posed, picture(view, options));
        scenery.remove(copy);
        world.remove_mesh(data.mesh);
        return decibels;
    }

    Model model = load_puppet();
    Mesh mesh = scenery.add_model(model);
    Instance puppet = scenery.add({.mesh = mesh});
};

TEST_F(Crowds, TheGpuPosesACharacterAndItsShadowAsTheFormulasDo) {
    scenery.set_environment({.sun = {.direction = {-1, 1.5F, 1}, .shadows = true, .shadow_distance = 9}});
    scenery.add({.mesh = box, .position = {0, -1.5F, 0}, .scale = {8, 0.5F, 8}, .layers = 3});
    world.update(30 * 86'400);
    for (const auto& [name, length] : {std::pair("wave", 2.0F), std::pair("hop", 1.0F), std::pair("jerk", 1.0F)}) {
        scenery.play_clip(puppet, name);
        for (int step = 1; step <= 10; ++step) {
            world.update(0.23);
            const float time = std::fmod(0.23F * static_cast<float>(step), length);
            EXPECT_GT(likeness({{name, time}}), 40) << name << " at " << time;
        }
    }
    EXPECT_LT(likeness({{"rest"}}), 30);
    EXPECT_LT(psnr(picture(kPuppetView), picture(kPuppetView, {.shadows = false})), 35);
}

TEST_F(Crowds, FadesEndsAndTweensAreDrawnOnEveryPath) {
    scenery.tween(puppet, {.position = Vec3{0.4F, 0, 0}, .scale = Vec3{-1, 1, 1}, .duration = 0.8});
    scenery.play_clip(puppet, "wave", {.speed = -1, .fade = 1});
    world.update(0.5);
    scenery.play_clip(puppet, "hop", {.speed = 8, .loop = false, .fade = 0.5});
    world.update(0.25);
    const std::initializer_list<ClipAt> mix = {{"hop", 1, 0.5F}, {"wave", 1.25F, 0.375F}, {"rest", 0, 0.125F}};
    EXPECT_GT(likeness(mix, {.raster = Raster::Quads}), 40);
    EXPECT_GT(likeness(mix, {.raster = Raster::Compute}), 40);
    scenery.set(puppet, {.material = scenery.add_material({.color = {1, 1, 0, 0.6F}, .transparent = true})});
    EXPECT_GT(likeness(mix), 40);
    EXPECT_LT(likeness({{"hop", 1}}), 33);
}

TEST_F(Crowds, TangentsTurnWithTheirJoints) {
    model.materials[0].normal_map.image =
        std::make_shared<const Image>(Image{.width = 1, .height = 1, .rgba = {230, 128, 200, 255}});
    Model::Part& body = model.parts[0];
    body.tangents.assign(body.skin.positions.size(), {.direction = {0, 1, 0}});
    body.skin.tangents.assign(body.skin.positions.size(), {0, 1, 0});
    scenery.set(puppet, {.mesh = scenery.add_model(model)});
    scenery.play_clip(puppet, "jerk", {.time = 0.5});
    EXPECT_GT(likeness({{"jerk", 0.5F}}), 50);
    body.skin.tangents.clear();
    EXPECT_LT(likeness({{"jerk", 0.5F}}), 45) << "these have not turned";
}

TEST_F(Crowds, CullingFollowsThePose) {
    // It sees from 1 to 5 across, where the hop takes it.
    constexpr Viewpoint kAside{.position = {3, 0, 10}, .target = {3, 0, 0}, .ortho_height = 3};
    scenery.play_clip(puppet, "hop", {.loop = false});
    EXPECT_EQ(measure(kAside).instances_drawn, 0U);
    world.update(1);
    EXPECT_EQ(measure(kAside).instances_drawn, 1U);
    EXPECT_GT(total_light(light(kAside)).w, 1000);
    EXPECT_GT(likeness({{"hop", 1}}, {}, kAside), 40);
}

TEST_F(Crowds, ACoarseLevelStillBendsAtItsJoints) {
    Model::Part& tube = model.parts[0];
    tube.geometry = straight_tube();
    tube.skin = {};
    for (const Vec3 position : tube.geometry.positions) {
        const float upper = std::clamp(0.5F + (4 * position.y), 0.0F, 1.0F);
        tube.skin.joints.insert(tube.skin.joints.end(), {0, 1, 0, 0});
        tube.skin.weights.insert(tube.skin.weights.end(), {1 - upper, upper, 0, 0});
    }
    const Mesh simplified = scenery.add_model(model, {.simplify = true});
    EXPECT_LT(scenery.triangles(simplified, 2).indices.size(), tube.geometry.indices.size() / 8);
    scenery.set(puppet, {.mesh = simplified, .material = unlit});
    scenery.play_clip(puppet, "jerk", {.time = 0.5});
    const std::vector<float> coarse = light(kFlatView, {.coarseness = 100});
    EXPECT_NE(coarse, light(kFlatView, {.coarseness = 0}));
    EXPECT_EQ(seen_at(coarse, 0, -0.3F).w, 1) << "below the elbow";
    EXPECT_EQ(seen_at(coarse, -0.3F, 0).w, 1) << "beyond it";
    EXPECT_EQ(seen_at(coarse, -0.5F, -0.5F).w, 0) << "on the short cut";
}

TEST_F(Crowds, ACoarseLevelStillTakesTheShapeOfItsMorphTargets) {
    Model::Part& tube = model.parts[0];
    tube.geometry = straight_tube();
    tube.skin = {.targets = {{}}};
    for (const auto [x, y, z] : tube.geometry.positions) {
        const float swell = 3 * std::max(1 - (2 * std::abs(y)), 0.0F);
        tube.skin.joints.insert(tube.skin.joints.end(), 4, 0);
        tube.skin.weights.insert(tube.skin.weights.end(), {1, 0, 0, 0});
        tube.skin.targets[0].positions.push_back({x * swell, 0, z * swell});
    }
    model.parts.resize(1);
    const Rig::Channel weight{.property = Rig::Property::Weights, .times = {0}, .values = {1}};
    model.rig = {.nodes = {{.weights = {0}}}, .joints = {{}}, .clips = {{.name = "swell", .channels = {weight}}}};
    const Mesh simplified = scenery.add_model(model, {.simplify = true});
    EXPECT_LT(scenery.triangles(simplified, 2).indices.size(), tube.geometry.indices.size() / 8);
    scenery.set(puppet, {.mesh = simplified, .material = unlit});
    scenery.play_clip(puppet, "swell");
    const std::vector<float> coarse = light(kFlatView, {.coarseness = 100});
    EXPECT_NE(coarse, light(kFlatView, {.coarseness = 0}));
    EXPECT_EQ(seen_at(coarse, 0.35F, 0).w, 1) << "in the swelling";
    EXPECT_EQ(seen_at(coarse, 0.35F, 0.9F).w, 0) << "above it";
}

TEST_F(Crowds, AClipIsBakedOnceStartingIsOneSmallUploadAndPlayingIsFree) {
    const std::vector<Instance> crowd =
        scenery.add(std::vector<InstanceData>(2000, {.mesh = mesh, .position = {0, 99, 0}}));
    const auto next_frame = [&] {
        world.update(0.02);
        return measure();
    };
    next_frame();
    const std::uint64_t idle = next_frame().upload_bytes;
    const auto cost_of = [&](Instance instance, std::string_view clip) {
        scenery.play_clip(instance, clip);
        const Statistics frame = next_frame();
        EXPECT_EQ(frame.pipelines_created, 0U);
        return frame.upload_bytes - idle;
    };
    EXPECT_GT(cost_of(puppet, "wave"), 2000U);
    EXPECT_LE(cost_of(crowd[0], "wave"), 128U);
    EXPECT_GT(cost_of(crowd[0], "hop"), 2000U) << "a clip waits for its own first use";

    scenery.play_clip(crowd, "wave", {.fade = 0.05, .stagger = 2});
    next_frame();
    const std::uint64_t before = cli::allocations();
    run(20, 0.02);
    EXPECT_EQ(cli::allocations(), before);
    EXPECT_EQ(next_frame().upload_bytes, idle);
}

using StillScenery = OnScenery;

TEST_F(StillScenery, NeedsNoPipelineForPosing) {
    const auto pipelines_for = [&](const Model& model) {
        world.update(0);
        static_cast<void>(scenery.add_model(model));
        return world.statistics().pipelines_created;
    };
    EXPECT_EQ(pipelines_for(posed_model(load_puppet(), {{"rest"}})), 0U);
    EXPECT_GT(pipelines_for(load_puppet()), 0U);
    EXPECT_EQ(pipelines_for(load_puppet()), 0U);
}

}  // namespace
}  // namespace brazier::test
