#pragma once

#include "formats/gltf/file.h"

namespace brazier::gltf {

/// Gives `material` the colour, metal and roughness that look most like the extension's. It comes with the diffuse map
/// as its `color_map`, and the map of specular colour and gloss as its `metal_roughness_map`.
void convert_specular_glossiness(const Node& extension, LoadContext& context, MaterialData& material);

}  // namespace brazier::gltf
