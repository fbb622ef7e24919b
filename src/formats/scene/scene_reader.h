#pragma once

#include "formats/loading.h"
#include "formats/scene/model.h"
#include "io/json/json.h"

namespace brazier::scene {

inline constexpr std::string_view kFormat = "brazier-scene";
inline constexpr int kVersion = 1;

/// Files that it names are looked for beside `path`.
SceneModel read_scene(const Node& root, std::string_view path, const SceneOptions& options, Loading& loading);

/// A scene of one model, well lit.
SceneModel show_model(std::string_view path, const SceneOptions& options, Loading& loading);

}  // namespace brazier::scene
