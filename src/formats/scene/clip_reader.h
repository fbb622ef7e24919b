#pragma once

#include "formats/scene/model.h"
#include "io/json/json.h"

namespace brazier::scene {

/// A name, or an object with one.
SceneClip read_clip(const Node& node);

/// Throws BadFile with the cause alone.
void check_has_clip(const SceneMesh& mesh, std::string_view name);

}  // namespace brazier::scene
