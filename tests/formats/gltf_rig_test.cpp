#include <brazier/gltf.hpp>

#include "support/scenery_fixture.h"

namespace brazier::test {
namespace {

constexpr std::string_view kPuppetFile = "tests/data/scenes/models/puppet.gltf";

/// With each first text of a pair replaced by the second.
Model edited_puppet(std::initializer_list<std::pair<std::string_view, std::string_view>> edits) {
    std::string text = read_file(kPuppetFile);
    for (const auto& [part, by] : edits) {
        EXPECT_TRUE(mentions(text, part));
        text = replaced(text, part, by);
    }
    return load_gltf(temporary_file("puppet.gltf", text));
}

std::string puppet_fault(std::string_view part, std::string_view by) {
    return refusal(ErrorCode::BadFile, [&] { edited_puppet({{part, by}}); });
}

TEST(GltfRig, NodesKeepTheirParentsAndRestingPlaces) {
    const Model model = load_gltf(kPuppetFile);
    EXPECT_TRUE(model.warnings.empty());
    std::string tree;
    for (const Rig::Node& node : model.rig.nodes) tree += concat(node.name, node.parent, " ");
    ASSERT_EQ(tree, "puppet-1 body0 hip0 elbow2 hand3 flag4 plinth0 ");
    EXPECT_NEAR(model.rig.nodes[3].rotation.z, std::sin(10 * kRadiansPerDegree), 1e-6);
    EXPECT_EQ(model.rig.nodes[5].weights, (std::vector{0.5F, 0.0F}));

    const Rig::Node& plinth = model.rig.nodes[6];  // It has a matrix, which mirrors.
    EXPECT_TRUE(near(to_glm(plinth.position) + rotate(to_glm(plinth.rotation), to_glm(plinth.scale) * vec3(1, 2, 3)),
                     {-7.5F, -1.5F, 3}));
}

TEST(GltfRig, ClipsKeepTheirKeysInEachInterpolation) {
    const std::vector<Rig::Clip> clips = load_gltf(kPuppetFile).rig.clips;
    std::string described;
    for (const Rig::Clip& clip : clips) {
        described += clip.name;
        for (const auto& [node, property, interpolation, times, values] : clip.channels)
            described += concat(" ", node, std::string(1, "TRSW"[static_cast<int>(property)]),
                                std::string(1, "slc"[static_cast<int>(interpolation)]), times.size(), "x",
                                values.size() / times.size());
        described += ", ";
    }
    ASSERT_EQ(described, "wave 3Rl4x4 5Wl2x2, hop 2Tc2x9 2Rc2x12 5Wc2x6, jerk 3Rs3x4 4Ss3x3, animation_3 2Rl1x4, ");
    EXPECT_EQ(clips[0].channels[0].times, (std::vector{0.0F, 0.5F, 1.5F, 2.0F}));
    EXPECT_EQ(clips[1].channels[0].values,
              (std::vector<float>{0, 0, 0, 0, -1, 0, 0, 1.5F, 0, 0, -1.5F, 0, 1.25F, -1, 0, 0, 0, 0}));
    EXPECT_NEAR(clips[2].channels[0].values[2], -std::sqrt(0.5F), 1e-4) << "these are normalised shorts";
    EXPECT_EQ(edited_puppet({{R"("name": "hop")", R"("name": "wave")"}}).rig.clips.at(1).name, "wave_1");
}

TEST(GltfRig, PartsAreBoundToTheirSkinOrTheirNodeOrStayStill) {
    const Model model = load_gltf(kPuppetFile);
    ASSERT_EQ(model.parts.size(), 3U);
    ASSERT_EQ(model.rig.joints.size(), 3U);
    EXPECT_EQ(std::pair(model.rig.joints[0].node, model.rig.joints[0].inverse_bind[13]), std::pair(2U, 1.0F));

    const Model::Part& body = model.parts[0];
    EXPECT_TRUE(near(to_glm(body.skin.positions.at(16)), {0.25F, 0.75F, 0}));
    EXPECT_TRUE(near(to_glm(body.geometry.positions.at(16)), {-0.0216F, 0.7903F, 0})) << "the elbow rests bent";
    EXPECT_EQ(std::pair(body.skin.joints.at(32), body.skin.joints.at(33)), std::pair(0U, 1U));
    EXPECT_NEAR(body.skin.weights.at(33), 128.0 / 255, 1e-6);

    const Skin& flag = model.parts[1].skin;
    EXPECT_EQ(std::pair(model.rig.joints[flag.joints.at(0)].node, flag.node), std::pair(5U, 5U));
    EXPECT_TRUE(near(to_glm(flag.positions.at(1)), {0.75F, 0, 0})) << "half of the first target is in it";
    ASSERT_EQ(flag.targets.size(), 2U);
    EXPECT_TRUE(flag.targets[0].normals.empty());
    EXPECT_TRUE(near(to_glm(flag.targets[1].positions.at(2)), {0, 0.25F, 0.25F}));
    EXPECT_TRUE(near(to_glm(flag.targets[1].normals.at(2)), {0, -0.5F, 0}));
    EXPECT_TRUE(model.parts[2].skin.joints.empty());

    const Skin unanimated = edited_puppet({{R"("animations")", R"("extras")"}}).parts.at(1).skin;
    EXPECT_TRUE(!unanimated.joints.empty() && unanimated.targets.empty()) << "it hangs from a skin's joint";
}

TEST(GltfRig, OfMoreThanFourJointsAVertexKeepsTheStrongest) {
    const Model model = edited_puppet(
        {{R"("WEIGHTS_0": 3)", R"("WEIGHTS_0": 3, "JOINTS_1": 2, "WEIGHTS_1": 3, "JOINTS_2": 2, "WEIGHTS_2": 3)"}});
    const std::vector<std::uint32_t>& joints = model.parts.at(0).skin.joints;
    EXPECT_EQ(std::count(joints.begin() + 32, joints.begin() + 36, 1U), 3) << "the elbow has a little more";
    EXPECT_EQ(model.warnings,
              std::vector<std::string>{"in a clip, each vertex follows only its four strongest joints"});
}

TEST(GltfRig, AChannelThatMovesNothingShownIsLeftOut) {
    EXPECT_EQ(
        edited_puppet({{R"("node": 4, "path": "scale")", R"("path": "pointer")"}}).rig.clips.at(2).channels.size(), 1U);
    EXPECT_EQ(edited_puppet({{R"(, "children": [5])", ""}}).rig.clips.at(0).channels.size(), 1U);
    EXPECT_TRUE(mentions(edited_puppet({{R"("node": 5, )", R"("node": 6, )"}}).warnings.at(0), "no morph targets"));
}

TEST(GltfRig, DamageIsRefusedWithItsPlace) {
    const std::vector<std::array<std::string_view, 3>> faults = {
        {R"("input": 14)", R"("input": 13)",
         "animations[0].samplers[0]: its 3 keys need 4 numbers each, but it has 16"},
        {R"("input": 12)", R"("input": 20)",
         "animations[1].samplers[0]: key 5 is at 0 s, which is before the one at 2 s"},
        {R"("input": 14, )", "", "animations[0].samplers[0].input"},
        {R"("output": 15)", R"("output": 0)", "accessors[0].type"},
        {R"("interpolation": "LINEAR")", R"("interpolation": "CUBICSPLINE")", "its 2 keys need 6 numbers each"},
        {R"("STEP")", R"("STPE")", R"(did you mean "STEP"?)"},
        {R"("path": "scale")", R"("path": "size")", "animations[2].channels[1].target.path"},
        {R"("sampler": 2)", R"("sampler": 3)", "animations[1].channels[2].sampler"},
        {R"("node": 4)", R"("node": 7)", "animations[2].channels[1].target.node"},
        {R"("joints": [2, 3])", R"("joints": [2])", "vertex 8 names joint 1, but the skin has 1"},
        {R"("joints": [2, 3])", R"("joints": [2, 3, 4])", "more joints than bind matrices"},
        {R"({"POSITION": 9, )", R"({"POSITION": 0, )", "targets[1].POSITION: it has 20 rows, but there are 4"},
        {R"("byteOffset": 1148)", R"("byteOffset": 557)", "samplers[0]: its keys' number 0 is too large"},
    };
    for (const auto& [part, by, message] : faults) EXPECT_TRUE(mentions(puppet_fault(part, by), message));
}

TEST(GltfRig, ExcessIsRefused) {
    EXPECT_TRUE(mentions(puppet_fault(R"("animations": [)", concat(R"("animations": [)", repeated("{}", 4093), ",")),
                         "animations: this list must have at most 4096 items"));
    EXPECT_TRUE(mentions(puppet_fault(R"("targets": [)", concat(R"("targets": [)", repeated("{}", 4095), ",")),
                         "targets: this list must have at most 4096 items"));
    EXPECT_TRUE(mentions(puppet_fault(R"("joints": [2, 3], "inverseBindMatrices": 11)",
                                      concat(R"("joints": [)", repeated("2", 65536), "]")),
                         "joints[65535]: a model can have at most 65535 joints"));
}

}  // namespace
}  // namespace brazier::test
