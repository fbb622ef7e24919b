// An emitter's "text". It is read as a mesh that faces the camera, with a square for each character.
#pragma once

#include "formats/effect/value_reader.h"

namespace brazier {

/// What the sprite of such an emitter has by default.
Sprite sprite_for_text(const Node& text);

/// Takes the node of an emitter whose other fields have been read.
void read_text(const Node& node, const ValueReader& values, Emitter& emitter);

}  // namespace brazier
