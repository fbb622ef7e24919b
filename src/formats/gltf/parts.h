#pragma once

#include "formats/gltf/node_tree.h"

namespace brazier::gltf {

/// Adds a part to `model` for each primitive of each node, with its materials and its skin. The rig has its
/// nodes and clips.
void read_parts(File& file, const NodeTree& tree, Model& model);

}  // namespace brazier::gltf
