#include "mesh/rig_checks.h"

#include <algorithm>
#include <utility>

#include "core/linear_algebra.h"
#include "core/text.h"
#include "mesh/checks.h"

namespace brazier {
namespace {

constexpr float kLatestKey = 1e6F;

void check_node_exists(const Rig& rig, std::uint32_t node) {
    if (node >= rig.nodes.size())
        fail(ErrorCode::BadArgument, "its node is ", node, ", but the rig has ", rig.nodes.size());
}

void check_key_times(std::span<const float> times) {
    if (times.empty()) fail(ErrorCode::BadArgument, "it has no keys");
    for (std::size_t key = 0; key < times.size(); ++key) {
        if (!(std::abs(times[key]) <= kLatestKey))
            fail(ErrorCode::BadArgument, "key ", key, " is at ", times[key], " s, and a clip lasts at most 1000000 s");
        if (key > 0 && times[key] < times[key - 1])
            fail(ErrorCode::BadArgument, "key ", key, " is at ", times[key], " s, which is before the one at ",
                 times[key - 1], " s");
    }
}

}  // namespace

std::size_t width_of(const Rig& rig, const Rig::Channel& channel) {
    if (channel.property == Rig::Property::Weights) return rig.nodes[channel.node].weights.size();
    return channel.property == Rig::Property::Rotation ? 4 : 3;
}

void check_rig_node(const Rig& rig, std::size_t number) {
    const auto& [name, parent, position, rotation, scale, weights] = rig.nodes[number];
    if (parent < -1 || std::cmp_greater_equal(parent, number))
        fail(ErrorCode::BadArgument, "its parent is ", parent, ", which is no earlier node");
    if (!finite(to_glm(position)) || !finite(to_glm(rotation)) || !finite(to_glm(scale)))
        fail(ErrorCode::BadArgument, "its position, rotation or scale is not finite");
    check_numbers(weights, "weight");
}

void check_rig_joint(const Rig& rig, std::size_t number) {
    if (number >= kMaxRigJoints) fail(ErrorCode::OverLimit, "a model can have at most ", kMaxRigJoints, " joints");
    check_node_exists(rig, rig.joints[number].node);
    check_numbers(rig.joints[number].inverse_bind, "its inverse bind matrix's number");
}

void check_channel(const Rig& rig, const Rig::Channel& channel) {
    check_node_exists(rig, channel.node);
    if (channel.property > Rig::Property::Weights || channel.interpolation > Rig::Interpolation::CubicSpline)
        fail(ErrorCode::BadArgument, "its property or its interpolation is not known");
    check_key_times(channel.times);
    const std::uint64_t each =
        width_of(rig, channel) * (channel.interpolation == Rig::Interpolation::CubicSpline ? 3 : 1);
    if (channel.values.size() != each * channel.times.size())
        fail(ErrorCode::BadArgument, "its ", channel.times.size(), " keys need ", each, " numbers each, but it has ",
             channel.values.size(), " in all");
    check_numbers(channel.values, "its keys' number");
}

void check_part_skin(const Rig& rig, const Model::Part& part) {
    const Skin& skin = part.skin;
    const std::size_t vertices = part.geometry.positions.size();
    if (skin.joints.empty() && skin.weights.empty() && skin.targets.empty()) return;
    check_weights(skin.joints, skin.weights, vertices);
    for (std::size_t number = 0; number < skin.joints.size(); ++number) {
        if (skin.weights[number] > 0 && skin.joints[number] >= rig.joints.size())
            fail(ErrorCode::BadArgument, "vertex ", number / 4, " names joint ", skin.joints[number],
                 ", but the rig has ", rig.joints.size());
    }
    check_vectors(skin.positions, "skin position", vertices);
    check_vectors(skin.normals, "skin normal", vertices);
    check_vectors(skin.tangents, "skin tangent", vertices);
    if (skin.targets.empty()) return;
    check_node_exists(rig, skin.node);
    if (const std::size_t weights = rig.nodes[skin.node].weights.size(); skin.targets.size() > weights)
        fail(ErrorCode::BadArgument, "it has ", skin.targets.size(), " morph targets, but its node has ", weights,
             " weights");
    for (const Skin::Target& target : skin.targets) {
        check_vectors(target.positions, "morph position", vertices);
        check_vectors(target.normals, "morph normal", vertices);
    }
}

}  // namespace brazier
