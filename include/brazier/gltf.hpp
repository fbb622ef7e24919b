// The glTF loader. It is a library of its own: link brazier::gltf.
#pragma once

#include <string_view>

#include "brazier/host.hpp"
#include "brazier/model.hpp"

namespace brazier {

/// Reads a .gltf or .glb file, with buffers and images embedded or beside it. Each node's mesh becomes
/// a part, placed by its hierarchy, with its skin and morph targets at rest. Its animations become the clips of
/// `Model::rig`. Throws BadFile.
[[nodiscard]] BRAZIER_API Model load_gltf(std::string_view path, const Host& host = {});

/// For `SceneOptions::model_loader`. It lasts for ever.
[[nodiscard]] BRAZIER_API const ModelLoader* gltf_loader();

}  // namespace brazier
