#include <numeric>

#include "support/posed_model.h"
#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

class Clips : public WithScenery<OnRuntime> {
protected:
    /// Whether rays all over it meet the puppet where they meet a still copy in that pose.
    testing::AssertionResult is_posed_as(std::initializer_list<ClipAt> mix) {
        const Mesh still = scenery.add_model(posed_model(model, mix));
        const Instance copy = scenery.add({.mesh = still, .layers = 2});
        int hits = 0;
        int faults = 0;
        for (int cell = 0; cell < 40 * 30; ++cell) {
            const int row = cell / 40;
            const vec2 at = (vec2(cell % 40, row) * 0.1F) - vec2(1.963F, 1.471F);
            const auto actual = pick_at(at.x, at.y, {.layers = 1});
            const auto expected = pick_at(at.x, at.y, {.layers = 2});
            hits += expected ? 1 : 0;
            faults += std::abs(actual.value_or(Hit{}).distance - expected.value_or(Hit{}).distance) > 0.02F ? 1 : 0;
        }
        scenery.remove(copy);
        world.remove_mesh(still);
        return testing::AssertionResult(hits > 80 && faults <= 2) << faults << " of " << hits << " rays differ";
    }

    [[nodiscard]] vec3 hand_in(std::string_view clip, float time) const {
        return matrix_of_node(nodes_in_clip(model.rig, clip, time), 4)[3];
    }
    [[nodiscard]] vec3 place_of(Instance instance) const { return to_glm(scenery.get(instance).value().position); }
    [[nodiscard]] double clip_time() const { return scenery.clip(puppet).value().time; }

    Model model = load_puppet();
    Mesh mesh = scenery.add_model(model);
    Instance puppet = scenery.add({.mesh = mesh, .user_id = 7});
};

TEST_F(Clips, AMeshNamesItsClipsAndJoints) {
    std::string clips;
    for (const auto& [name, duration] : scenery.clips(mesh)) clips += concat(name, " ", duration, ", ");
    EXPECT_EQ(clips, "wave 2, hop 1, jerk 1, animation_3 0, ");
    EXPECT_EQ(scenery.joints(mesh).at(4), "hand");
    EXPECT_TRUE(scenery.clips(box).empty() && scenery.joints(box).empty());
}

TEST_F(Clips, PickingFollowsThePoseInEachInterpolation) {
    for (const auto& [name, length] : {std::pair("wave", 2.0F), std::pair("hop", 1.0F), std::pair("jerk", 1.0F)}) {
        scenery.play_clip(puppet, name);
        for (int step = 1; step <= 4; ++step) {
            world.update(0.31);
            EXPECT_TRUE(is_posed_as({{name, std::fmod(0.31F * static_cast<float>(step), length)}})) << name << step;
        }
    }
    EXPECT_FALSE(is_posed_as({{"rest"}}));
    scenery.stop_clips(puppet);
    EXPECT_TRUE(is_posed_as({{"rest"}}));
}

TEST_F(Clips, AStepHappensAtItsKeyAndAPoseIsHeld) {
    scenery.play_clip(puppet, "jerk", {.loop = false});
    world.update(0.4999);
    EXPECT_TRUE(is_posed_as({{"jerk", 0}}));
    world.update(0.0001);
    EXPECT_TRUE(is_posed_as({{"jerk", 0.5F}}));
    world.update(9);
    EXPECT_TRUE(is_posed_as({{"jerk", 1}}));
    scenery.play_clip(puppet, "animation_3");
    world.update(0.3);
    EXPECT_TRUE(is_posed_as({{"animation_3"}}));
}

TEST_F(Clips, AFadeMixesMovingPosesEvenWhenItIsInterrupted) {
    scenery.play_clip(puppet, "wave", {.fade = 1});
    world.update(0.5);
    EXPECT_TRUE(is_posed_as({{"wave", 0.5F, 0.5F}, {"rest", 0, 0.5F}}));
    scenery.play_clip(puppet, "hop", {.fade = 0.5});
    EXPECT_TRUE(is_posed_as({{"wave", 0.5F, 0.5F}, {"rest", 0, 0.5F}}));
    world.update(0.25);
    EXPECT_TRUE(is_posed_as({{"hop", 0.25F, 0.5F}, {"wave", 0.75F, 0.375F}, {"rest", 0, 0.125F}}));
    for (int change = 0; change < 9; ++change) scenery.play_clip(puppet, "hop", {.fade = 0.25});
    world.update(0.25);
    EXPECT_TRUE(is_posed_as({{"hop", 0.25F}}));

    scenery.stop_clips(puppet, 1);
    EXPECT_FALSE(scenery.clip(puppet));
    world.update(0.5);
    EXPECT_TRUE(is_posed_as({{"rest", 0, 0.5F}, {"hop", 0.75F, 0.5F}}));
    world.update(0.5);
    EXPECT_TRUE(is_posed_as({{"rest"}}));
    EXPECT_TRUE(scenery.ended_clips().empty());
}

TEST_F(Clips, TimeFollowsSpeedAndStaysExactForAMonth) {
    scenery.play_clip(puppet, "wave", {.time = 0.5, .speed = 1.5F, .age = 0.2});
    EXPECT_NEAR(clip_time(), 0.8, 1e-9);
    world.update((30 * 86'400) + 1);
    EXPECT_NEAR(clip_time(), 0.3, 1e-5);
    scenery.set_clip_speed(puppet, 0);
    world.update(5);
    EXPECT_NEAR(clip_time(), 0.3, 1e-5);
    scenery.set_clip_speed(puppet, -2);
    world.update(0.25);
    EXPECT_NEAR(clip_time(), 1.8, 1e-5);
    EXPECT_TRUE(is_posed_as({{"wave", 1.8F}}));

    const std::vector<Instance> crowd = scenery.add(std::vector<InstanceData>(100, {.mesh = mesh}));
    scenery.play_clip(crowd, "wave", {.time = 1, .stagger = 0.5});
    std::vector<double> times;
    times.reserve(crowd.size());
    for (const Instance each : crowd) times.push_back(scenery.clip(each).value().time);
    EXPECT_NEAR(std::ranges::min(times), 1.03, 0.03);
    EXPECT_NEAR(std::ranges::max(times), 1.47, 0.03);
}

TEST_F(Clips, AnEndIsReportedOnceAtItsInstantAndATurnedClipEndsAgain) {
    scenery.play_clip(puppet, "hop", {.speed = 2, .loop = false});
    world.update(0.499999);
    EXPECT_TRUE(scenery.ended_clips().empty());
    world.update(0.000001);
    const auto ends = scenery.ended_clips();
    ASSERT_EQ(ends.size(), 1U);
    EXPECT_EQ(std::tuple(ends[0].instance, ends[0].user_id, ends[0].name), std::tuple(puppet, 7U, "hop"));
    scenery.set_clip_speed(puppet, 3);
    world.update(5);
    EXPECT_TRUE(scenery.ended_clips().empty());
    EXPECT_TRUE(scenery.clip(puppet).value().ended);

    scenery.set_clip_speed(puppet, -1);
    world.update(0.75);
    EXPECT_NEAR(clip_time(), 0.25, 1e-6);
    world.update(0.25);
    scenery.remove(puppet);
    world.remove_mesh(mesh);
    const auto later = scenery.ended_clips();
    ASSERT_EQ(later.size(), 1U);
    EXPECT_EQ(later[0].name, "hop");
}

TEST_F(Clips, OneThatIsCutShortReportsNoEnd) {
    const std::vector<Instance> crowd = scenery.add(std::vector<InstanceData>(5, {.mesh = mesh}));
    scenery.play_clip(crowd, "hop", {.loop = false});
    scenery.play_clip(crowd[0], "wave", {.fade = 5});
    scenery.stop_clips(crowd[1]);
    scenery.remove(crowd[2]);
    scenery.set(crowd[3], {.mesh = box});
    scenery.set(crowd[4], {.mesh = mesh, .tint = kRed});
    world.update(2);
    const auto ends = scenery.ended_clips();
    ASSERT_EQ(ends.size(), 1U);
    EXPECT_EQ(ends[0].instance, crowd[4]);
    EXPECT_FALSE(scenery.clip(crowd[2]) || scenery.clip(crowd[3]));
}

TEST_F(Clips, BoundsHoldTheWholeClip) {
    EXPECT_LT(scenery.bounds().value().max.x, 0.7F);
    scenery.play_clip(puppet, "hop");
    EXPECT_NEAR(scenery.bounds().value().max.x, 1.9F, 0.4F);
}

TEST_F(Clips, AJointIsWhereItsClipAndItsInstancePutIt) {
    EXPECT_TRUE(near(to_glm(scenery.joint(puppet, "hand").position), hand_in("rest", 0), 1e-5F));
    scenery.set(puppet, {.position = Vec3{5, 0, 0}, .rotation = upright, .scale = Vec3{2, 2, 2}});
    scenery.play_clip(puppet, "wave");
    world.update(0.45);
    const JointPose hand = scenery.joint(puppet, "hand");
    EXPECT_TRUE(near(to_glm(hand.position), {3.5F, 0, 0}, 1e-4F)) << "the elbow has turned by 90 degrees";
    EXPECT_TRUE(near(rotate(to_glm(hand.rotation), {1, 0, 0}) * hand.scale.x, {0, 0, 2}, 1e-4F));
    EXPECT_EQ(hand.matrix[12], hand.position.x);

    scenery.play_clip(puppet, "jerk", {.fade = 0.1});
    world.update(0.05);
    EXPECT_TRUE(near(to_glm(scenery.joint(puppet, "hand").scale), vec3(2))) << "a fade must not shrink it";
}

TEST_F(Clips, PropsAndPlaysFollowAJointAndEachOther) {
    const Instance flame = scenery.add({.mesh = box});
    const Instance torch = scenery.add({.mesh = box});
    const Play play = world.play(world.load("fire"));
    const auto play_place = [&] { return to_glm(world.inspect(play).value().transform.position); };
    EXPECT_TRUE(scenery.attach(play, flame));
    scenery.attach(flame, torch, {.position = {0, 0, 2}});
    scenery.attach(torch, puppet, {.joint = "hand", .scale = {0.5F, 0.5F, 0.5F}});
    EXPECT_TRUE(near(place_of(flame), hand_in("rest", 0) + vec3(0, 0, 1)));

    scenery.play_clip(puppet, "wave");
    scenery.tween(puppet, {.position = Vec3{10, 0, 0}});
    world.update(0.3);
    EXPECT_TRUE(near(place_of(torch), hand_in("wave", 0.3F) + vec3(3, 0, 0)));
    EXPECT_TRUE(near(play_place(), hand_in("wave", 0.3F) + vec3(3, 0, 1)));
    scenery.set(puppet, {.position = Vec3{0, 4, 0}});
    const vec3 held = hand_in("wave", 0.3F) + vec3(0, 4, 0);
    EXPECT_TRUE(near(place_of(torch), held)) << "with no update between";

    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, [&] { scenery.attach(puppet, flame); }), "follows it"));
    scenery.detach(play);
    scenery.remove(puppet);
    world.update(0.3);
    EXPECT_TRUE(near(place_of(torch), held));
    scenery.set(torch, {.position = Vec3{}});
    EXPECT_TRUE(near(place_of(flame), {0, 0, 1}));
    EXPECT_TRUE(near(play_place(), held + vec3(0, 0, 1)));
    world.stop(play);
    EXPECT_FALSE(scenery.attach(play, torch));
}

TEST_F(Clips, AHostThatTakesAnotherMeshLetsGo) {
    const Instance prop = scenery.add({.mesh = box});
    scenery.attach(prop, puppet, {.joint = "hand"});
    scenery.set(puppet, {.mesh = box, .position = Vec3{9, 0, 0}});
    world.update(1);
    EXPECT_TRUE(near(place_of(prop), hand_in("rest", 0)));
}

TEST_F(Clips, ABadCallNamesItsCauseAndChangesNothing) {
    const std::vector both = {puppet, scenery.add({.mesh = box})};
    const std::vector<std::pair<std::function<void()>, std::string_view>> faults = {
        {[&] { scenery.play_clip(puppet, "wav"); }, R"(no clip "wav"; did you mean "wave"?)"},
        {[&] { scenery.play_clip(both, "wave"); }, R"(instance 1: the mesh has no clip "wave")"},
        {[&] { scenery.play_clip(puppet, "wave", {.speed = NAN}); }, "a clip's speed"},
        {[&] { scenery.play_clip(puppet, "wave", {.time = -1}); }, "a clip's time"},
        {[&] { scenery.stop_clips(puppet, -1); }, "a clip's fade"},
        {[&] { scenery.attach(both[1], puppet, {.joint = "hnad"}); }, R"(no joint "hnad"; did you mean "hand"?)"},
        {[&] { scenery.attach(puppet, puppet); }, "to itself"},
    };
    for (const auto& [call, cause] : faults) EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, call), cause));
    refusal(ErrorCode::StaleHandle, [&] { scenery.play_clip(Instance{}, "wave"); });
    EXPECT_FALSE(scenery.clip(puppet));
}

TEST_F(Clips, ARigFromCodeIsChecked) {
    const std::vector<std::pair<std::function<void(Model&)>, std::string_view>> faults = {
        {[](Model& bad) { bad.rig.nodes[2].parent = 3; }, "node 2: its parent is 3"},
        {[](Model& bad) { bad.rig.joints[1].node = 7; }, "joint 1: its node is 7"},
        {[](Model& bad) { bad.rig.clips[1].name = "wave"; }, R"(clip 1: an earlier one is named "wave")"},
        {[](Model& bad) { bad.rig.clips[0].channels[1].values.pop_back(); }, "clip 0: channel 1: its 2 keys need 2"},
        {[](Model& bad) { bad.parts[0].skin.joints[0] = 3; }, "part 0: vertex 0 names joint 3"},
        {[](Model& bad) { bad.parts[0].skin.positions.pop_back(); }, "19 skin positions"},
        {[](Model& bad) { bad.parts[1].skin.node = 0; }, "2 morph targets, but its node has 0"},
    };
    for (const auto& [damage, cause] : faults) {
        Model bad = model;
        damage(bad);
        EXPECT_TRUE(
            mentions(refusal(ErrorCode::BadArgument, [&] { static_cast<void>(scenery.add_model(bad)); }), cause));
    }
}

TEST_F(Clips, OneThatIsTooLargeToBakeIsRefused) {
    model.rig.clips[1].channels[0].values[12] = 1e12F;
    model.rig.nodes[0].scale = {9, 9, 9};
    scenery.set(puppet, {.mesh = scenery.add_model(model)});
    EXPECT_TRUE(mentions(refusal(ErrorCode::OverLimit, [&] { scenery.play_clip(puppet, "hop"); }), "too far"));

    model.rig.nodes.resize(5000);
    Rig::Channel& keys = model.rig.clips[0].channels[0];
    keys.times.resize(1000);
    std::iota(keys.times.begin(), keys.times.end(), 0.0F);
    keys.values.resize(4000, 1);
    scenery.set(puppet, {.mesh = scenery.add_model(model)});
    EXPECT_TRUE(mentions(refusal(ErrorCode::OverLimit, [&] { scenery.play_clip(puppet, "wave"); }), "64 MiB"));
    EXPECT_FALSE(scenery.clip(puppet));
}

TEST_F(Clips, ASceneStartsThemAndItsActionsChangeThemAsOfTheirInstant) {
    Scene scene(world, "tests/data/scenes/crowd.json", {.model_loader = gltf_loader()});
    const auto state_of = [&](std::string_view name) { return scenery.clip(scene.instances(name)[0]).value(); };
    EXPECT_EQ(state_of("leader").name, "wave");
    EXPECT_NE(state_of("troupe").time, scenery.clip(scene.instances("troupe")[1]).value().time);
    world.update(1.25);
    scene.update();
    const ClipState leader = state_of("leader");
    EXPECT_EQ(std::pair(leader.name, leader.loop), std::pair(std::string_view("hop"), false));
    EXPECT_NEAR(leader.time, 0.25, 1e-6);
}

}  // namespace
}  // namespace brazier::test
