#include "formats/gltf/node_tree.h"

#include <bit>

namespace brazier::gltf {
namespace {

/// For a node with no matrix.
Trs read_trs(const Node& node) {
    const auto turn = std::bit_cast<vec4>(numbers_or<4>(node["rotation"], {0, 0, 0, 1}));
    if (glm::length(turn) < 1e-6F) node["rotation"].refuse("a quaternion cannot have zero length");
    return {.position = std::bit_cast<vec3>(numbers_or<3>(node["translation"], {})),
            .rotation = turn,
            .scale = std::bit_cast<vec3>(numbers_or<3>(node["scale"], {1, 1, 1}))};
}

mat4 local_matrix(const Node& node) {
    if (node["matrix"]) return std::bit_cast<mat4>(numbers_or<16>(node["matrix"], {}));
    const auto [position, rotation, scale] = read_trs(node);
    return compose_matrix(position, rotation, scale);
}

}  // namespace

NodeTree::NodeTree(File& file) : file_(file) {
    const Place model{.matrix = mat4(1), .number = -1, .parent = -1};
    if (const Node chosen = file.root()["scene"]; !file.list("scenes").empty()) {
        const Node& scene = chosen ? file.item("scenes", chosen) : file.list("scenes").front();
        for (const Node& index : scene["nodes"].list_or_none()) place_named(index, model, 0);
        return;
    }
    std::set<const Node*> children;
    for (const Node& node : file.list("nodes")) {
        for (const Node& child : node["children"].list_or_none()) children.insert(&file.item("nodes", child));
    }
    for (const Node& node : file.list("nodes")) {
        if (!children.contains(&node)) place(node, model, 0);
    }
}

const mat4* NodeTree::matrix(const Node& node) const {
    const auto found = places_.find(&node);
    return found != places_.end() ? &found->second.matrix : nullptr;
}

std::optional<std::uint32_t> NodeTree::number(const Node& node) const {
    const auto found = places_.find(&node);
    return found != places_.end() ? std::optional(static_cast<std::uint32_t>(found->second.number)) : std::nullopt;
}

Rig::Node NodeTree::at_rest(const Node& node) const {
    const auto [position, rotation, scale] = node["matrix"] ? decompose_matrix(local_matrix(node)) : read_trs(node);
    return {.name = read_name(node),
            .parent = places_.find(&node)->second.parent,
            .position = to_public(position),
            .rotation = to_quat(rotation),
            .scale = to_public(scale)};
}

void NodeTree::place(const Node& node, const Place& parent, std::size_t depth) {
    const Place& own = places_[&node] = {.matrix = parent.matrix * local_matrix(node),
                                         .number = static_cast<int>(nodes_.size()),
                                         .parent = parent.number};
    nodes_.push_back(&node);
    for (const Node& child : node["children"].list_or_none()) place_named(child, own, depth + 1);
}

void NodeTree::place_named(const Node& index, const Place& parent, std::size_t depth) {
    const Node& node = file_.item("nodes", index);
    if (places_.contains(&node)) index.refuse(node.path(), " is in the scene twice");
    if (depth > kMaxNesting) index.refuse("nodes are nested more than ", kMaxNesting, " deep");
    place(node, parent, depth);
}

}  // namespace brazier::gltf
