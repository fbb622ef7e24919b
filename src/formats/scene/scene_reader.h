#pragma once

#include "formats/common/load_context.h"
#include "formats/scene/assets.h"
#include "io/json/json.h"

namespace brazier::scene {

inline constexpr std::string_view kFormat = "brazier-scene";
inline constexpr int kVersion = 1;

/// Files that it names are looked for beside `path`.
SceneModel read_scene(const Node& root, std::string_view path, const SceneOptions& options, EffectLoader load_effect,
                      LoadContext& context);

}  // namespace brazier::scene
