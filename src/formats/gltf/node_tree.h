#pragma once

#include "core/affine.h"
#include "formats/gltf/file.h"

namespace brazier::gltf {

/// The nodes that a file shows, and where: those of its scene or, if it has none, all of them.
class NodeTree {
public:
    explicit NodeTree(File& file);

    /// Parents come before their children.
    [[nodiscard]] const std::vector<const Node*>& nodes() const { return nodes_; }
    /// From a node's space to the model's. Null if it is not shown.
    [[nodiscard]] const mat4* matrix(const Node& node) const;
    /// Its place in `nodes`, if it is shown.
    [[nodiscard]] std::optional<std::uint32_t> number(const Node& node) const;
    /// One that is shown, without its weights.
    [[nodiscard]] Rig::Node at_rest(const Node& node) const;

private:
    struct Place {
        mat4 matrix{1};
        int number = -1, parent = -1;
    };

    void place(const Node& node, const Place& parent, std::size_t depth);
    void place_named(const Node& index, const Place& parent, std::size_t depth);

    File& file_;
    std::vector<const Node*> nodes_;
    std::map<const Node*, Place> places_;
};

}  // namespace brazier::gltf
