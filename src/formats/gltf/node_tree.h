#pragma once

#include <glm/ext/matrix_float4x4.hpp>

#include "core/linear_algebra.h"
#include "formats/gltf/file.h"

namespace brazier::gltf {

using glm::mat4;

/// Scaled, then turned, then moved. A rotation of no length counts as none.
mat4 compose_matrix(vec3 translation, vec4 rotation, vec3 scale);

/// The nodes that a file shows, and where: those of its scene or, if it has none, all of them.
class NodeTree {
public:
    explicit NodeTree(File& file);

    /// Parents come before their children.
    [[nodiscard]] const std::vector<const Node*>& nodes() const { return nodes_; }
    /// From a node's space to the model's. Null if it is not shown.
    [[nodiscard]] const mat4* matrix(const Node& node) const;

private:
    void place(const Node& node, const mat4& parent, std::size_t depth);
    void place_named(const Node& index, const mat4& parent, std::size_t depth);

    File& file_;
    std::vector<const Node*> nodes_;
    std::map<const Node*, mat4> matrices_;
};

}  // namespace brazier::gltf
