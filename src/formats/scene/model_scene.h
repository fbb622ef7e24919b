#pragma once

#include "formats/common/load_context.h"
#include "formats/scene/model.h"

namespace brazier::scene {

/// A model alone, with its own cameras, and under its own lights or else a sun.
SceneModel scene_of_model(std::string_view path, const SceneOptions& options, LoadContext& context);

}  // namespace brazier::scene
