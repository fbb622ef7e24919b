#pragma once

#include "formats/gltf/node_tree.h"

namespace brazier::gltf {

/// Gives `rig` the tree's nodes in their order, and a clip for each of the file's animations.
void read_animations(File& file, const NodeTree& tree, Rig& rig);

}  // namespace brazier::gltf
