#pragma once

#include "formats/gltf/node_tree.h"
#include "formats/gltf/primitive.h"

namespace brazier::gltf {

/// Binds parts to a rig that has its nodes and clips, and gives it the joints that they use.
class Skins {
public:
    Skins(File& file, const NodeTree& tree, Rig& rig);

    /// Gives `skin` the joints and weights of a node with a skin. Returns each vertex's matrix at rest, or nothing if
    /// the primitive has no joints.
    std::vector<mat4> bind_to_skin(const Node& node, const Node& attributes, const Primitive& primitive, Skin& skin);
    /// Has this many vertices follow the node alone, if a clip or a skin's joint moves it, or a clip morphs it.
    void bind_to_node(const Node& node, std::size_t vertices, Skin& skin);
    /// Whether a clip changes its weights.
    [[nodiscard]] bool morphs(const Node& node) const;

private:
    struct NodeUse {
        bool moves = false, morphs = false;
        std::optional<std::uint32_t> joint{};  ///< The one that is the node itself, once it is needed.
    };

    /// Returns the number of its first.
    std::uint32_t add_joints(const Node& skin, std::span<const Node> joints);
    std::uint32_t add_joint(const Node& source, const Rig::Joint& joint);
    std::uint32_t own_joint(const Node& node);

    File& file_;
    const NodeTree& tree_;
    Rig& rig_;
    std::vector<NodeUse> uses_;                               ///< By the rig's nodes.
    std::vector<mat4> resting_;                               ///< By its joints: from a skin's space to the model's.
    std::vector<std::optional<std::uint32_t>> first_joints_;  ///< By the file's skins.
};

}  // namespace brazier::gltf
