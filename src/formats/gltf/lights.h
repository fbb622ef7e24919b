#pragma once

#include "formats/gltf/node_tree.h"

namespace brazier::gltf {

/// Gives `model` the lights of KHR_lights_punctual. The brightest directional one is its sun.
void read_lights(File& file, const NodeTree& tree, Model& model);

}  // namespace brazier::gltf
