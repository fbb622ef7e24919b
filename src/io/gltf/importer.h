#pragma once

#include <assimp/scene.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace brazier::gltf {

/// Has assimp read `bytes`, the file at `path`, as glTF 2 and as nothing else. Adds the buffers that it reads
/// to `files`. Throws BadFile.
std::shared_ptr<const aiScene> import_scene(std::string_view path, std::string bytes, std::vector<std::string>& files);

/// A URI's percent escapes as the bytes that they stand for.
std::string unescaped(std::string_view uri);

}  // namespace brazier::gltf
