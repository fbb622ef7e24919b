#include "formats/gltf/node_tree.h"

#include <bit>
#include <glm/gtc/quaternion.hpp>

namespace brazier::gltf {
namespace {

mat4 local_matrix(const Node& node) {
    if (node["matrix"]) return std::bit_cast<mat4>(numbers_or<16>(node["matrix"], {}));
    const auto turn = std::bit_cast<vec4>(numbers_or<4>(node["rotation"], {0, 0, 0, 1}));
    if (glm::length(turn) < 1e-6F) node["rotation"].refuse("a quaternion cannot have zero length");
    return compose_matrix(std::bit_cast<vec3>(numbers_or<3>(node["translation"], {})), turn,
                          std::bit_cast<vec3>(numbers_or<3>(node["scale"], {1, 1, 1})));
}

}  // namespace

mat4 compose_matrix(vec3 translation, vec4 rotation, vec3 scale) {
    mat4 matrix = glm::mat4_cast(glm::normalize(quat(rotation.w, vec3(rotation))));
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale[axis];
    matrix[3] = vec4(translation, 1);
    return matrix;
}

NodeTree::NodeTree(File& file) : file_(file) {
    if (const Node chosen = file.root()["scene"]; !file.list("scenes").empty()) {
        const Node& scene = chosen ? file.item("scenes", chosen) : file.list("scenes").front();
        for (const Node& index : scene["nodes"].list_or_none()) place_named(index, mat4(1), 0);
        return;
    }
    std::set<const Node*> children;
    for (const Node& node : file.list("nodes")) {
        for (const Node& child : node["children"].list_or_none()) children.insert(&file.item("nodes", child));
    }
    for (const Node& node : file.list("nodes")) {
        if (!children.contains(&node)) place(node, mat4(1), 0);
    }
}

const mat4* NodeTree::matrix(const Node& node) const {
    const auto found = matrices_.find(&node);
    return found != matrices_.end() ? &found->second : nullptr;
}

void NodeTree::place(const Node& node, const mat4& parent, std::size_t depth) {
    const mat4& matrix = matrices_[&node] = parent * local_matrix(node);
    nodes_.push_back(&node);
    for (const Node& child : node["children"].list_or_none()) place_named(child, matrix, depth + 1);
}

void NodeTree::place_named(const Node& index, const mat4& parent, std::size_t depth) {
    const Node& node = file_.item("nodes", index);
    if (matrices_.contains(&node)) index.refuse(node.path(), " is in the scene twice");
    if (depth > kMaxNesting) index.refuse("nodes are nested more than ", kMaxNesting, " deep");
    place(node, parent, depth);
}

}  // namespace brazier::gltf
