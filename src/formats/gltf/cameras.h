#pragma once

#include "formats/gltf/node_tree.h"

namespace brazier::gltf {

/// Gives `model` its cameras. It must have its parts, since each camera's target is level with their middle.
void read_cameras(File& file, const NodeTree& tree, Model& model);

}  // namespace brazier::gltf
