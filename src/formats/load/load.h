// From an input of any kind to a compiled effect, or the model of a scene.
#pragma once

#include "formats/common/load_context.h"
#include "formats/scene/model.h"

namespace brazier {

/// `input` is a built-in's name or a path.
CompiledEffect load_effect(std::string_view input, const Destination& destination = Host());
CompiledEffect load_effect(const EffectSource& source, const Destination& destination = Host());

/// An effect file or three.quarks export, told apart by content.
CompiledEffect load_effect_text(std::string_view text, std::string_view path, const Destination& destination = Host());

/// A scene file or a model, told apart by content.
SceneModel load_scene(std::string_view input, const SceneOptions& options, const Destination& destination);

}  // namespace brazier
