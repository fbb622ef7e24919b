#include "formats/gltf/skins.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "mesh/rig_checks.h"

namespace brazier::gltf {
namespace {

/// Puts it in place of the vertex's weakest, if it is stronger. Returns the weight that is left out.
float keep_strongest(Skin& skin, std::size_t vertex, std::uint32_t joint, float weight) {
    std::size_t weakest = 4 * vertex;
    for (std::size_t at = weakest; at < 4 * (vertex + 1); ++at) {
        if (skin.weights[at] < skin.weights[weakest]) weakest = at;
    }
    if (!(weight > skin.weights[weakest])) return weight;
    skin.joints[weakest] = joint;
    return std::exchange(skin.weights[weakest], weight);
}

}  // namespace

Skins::Skins(File& file, const NodeTree& tree, Rig& rig)
    : file_(file), tree_(tree), rig_(rig), uses_(rig.nodes.size()), first_joints_(file.list("skins").size()) {
    for (const Rig::Clip& clip : rig.clips) {
        for (const Rig::Channel& channel : clip.channels)
            (channel.property == Rig::Property::Weights ? uses_[channel.node].morphs : uses_[channel.node].moves) =
                true;
    }
    // Clips from another file may move these.
    std::set<const Node*> skins;
    for (const Node* node : tree.nodes()) {
        const Node index = (*node)["skin"];
        if (!index || !skins.insert(&file.item("skins", index)).second) continue;
        for (const Node& joint : file.item("skins", index)["joints"].list(1)) {
            if (const auto number = tree.number(file.item("nodes", joint))) uses_[*number].moves = true;
        }
    }
    for (std::size_t number = 0; number < uses_.size(); ++number) {
        if (const int parent = rig.nodes[number].parent; parent >= 0)
            uses_[number].moves |= uses_[static_cast<std::size_t>(parent)].moves;
    }
}

std::uint32_t Skins::add_joint(const Node& source, const Rig::Joint& joint) {
    const std::size_t number = rig_.joints.size();
    rig_.joints.push_back(joint);
    with_errors_at(source, [&] { check_rig_joint(rig_, number); });
    resting_.push_back(*tree_.matrix(*tree_.nodes()[joint.node]) * std::bit_cast<mat4>(joint.inverse_bind));
    return static_cast<std::uint32_t>(number);
}

std::uint32_t Skins::add_joints(const Node& skin, std::span<const Node> joints) {
    const AccessorData binds = read_accessor(file_, skin["inverseBindMatrices"], {.types = {"MAT4"}});
    if (binds.size() > 0 && binds.size() < joints.size()) skin.refuse("it has more joints than bind matrices");
    const auto first = static_cast<std::uint32_t>(rig_.joints.size());
    for (std::size_t number = 0; number < joints.size(); ++number) {
        const std::optional<std::uint32_t> node = tree_.number(file_.item("nodes", joints[number]));
        if (!node) joints[number].refuse("this joint is not in the scene");
        Rig::Joint joint{.node = node.value_or(0)};
        for (std::size_t at = 0; at < 16 && binds.size() > 0; ++at)
            joint.inverse_bind[at] = static_cast<float>(binds.numbers[(16 * number) + at]);
        add_joint(joints[number], joint);
    }
    return first;
}

std::uint32_t Skins::own_joint(const Node& node) {
    const std::uint32_t number = tree_.number(node).value();
    std::optional<std::uint32_t>& joint = uses_[number].joint;
    if (!joint) joint = add_joint(node, {.node = number});
    return *joint;
}

std::vector<mat4> Skins::bind_to_skin(const Node& node, const Node& attributes, const Primitive& primitive,
                                      Skin& skin) {
    const Node& source = file_.item("skins", node["skin"]);
    const std::vector<Node> listed = source["joints"].list(1);
    auto& known = first_joints_[static_cast<std::size_t>(&source - file_.list("skins").data())];
    if (!known) known = add_joints(source, listed);
    const std::uint32_t first = *known;
    if (!attributes["JOINTS_0"]) return {};

    std::vector<mat4> sums(primitive.positions().size(), mat4(0));
    skin.joints.resize(4 * sums.size());
    skin.weights.resize(4 * sums.size());
    bool has_more = false;
    for (int set = 0; attributes[concat("JOINTS_", set)]; ++set) {
        const Node index = attributes[concat("JOINTS_", set)];
        static_cast<void>(attributes[concat("WEIGHTS_", set)].present());
        const AccessorData joints = primitive.attribute(concat("JOINTS_", set), {.types = {"VEC4"}, .whole = true});
        const AccessorData weights = primitive.attribute(concat("WEIGHTS_", set), {.types = {"VEC4"}});
        for (std::size_t at = 0; at < joints.numbers.size(); ++at) {
            if (joints.numbers[at] < 0 || joints.numbers[at] >= static_cast<double>(listed.size()))
                index.refuse("vertex ", at / 4, " names joint ", joints.numbers[at], ", but the skin has ",
                             listed.size());
            const std::uint32_t joint = first + static_cast<std::uint32_t>(joints.numbers[at]);
            const auto weight = static_cast<float>(weights.numbers[at]);
            sums[at / 4] += resting_[joint] * weight;
            has_more |= keep_strongest(skin, at / 4, joint, weight) > 0;
        }
    }
    if (has_more && !rig_.clips.empty()) file_.warn("in a clip, each vertex follows only its four strongest joints");
    for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
        if (mat4& sum = sums[vertex]; sum[3].w > 0) {
            sum /= float{sum[3].w};
        } else {
            sum = *tree_.matrix(node);
            std::fill_n(&skin.weights[4 * vertex], 4, 0.0F);
            keep_strongest(skin, vertex, own_joint(node), 1);
        }
    }
    return sums;
}

void Skins::bind_to_node(const Node& node, std::size_t vertices, Skin& skin) {
    const std::optional<std::uint32_t> number = tree_.number(node);
    if (!number || (!uses_[*number].moves && !uses_[*number].morphs)) return;
    skin.joints.assign(4 * vertices, own_joint(node));
    skin.weights.resize(4 * vertices);
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) skin.weights[4 * vertex] = 1;
}

bool Skins::morphs(const Node& node) const {
    const std::optional<std::uint32_t> number = tree_.number(node);
    return number && uses_[*number].morphs;
}

}  // namespace brazier::gltf
