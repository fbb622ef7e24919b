// The fields of a sprite that give it more than one look and one texture.
#pragma once

#include "formats/effect/emitter_reader.h"

namespace brazier {

/// Call it once the sprite's other fields have been read. If it has any of these, its texture becomes a layer.
void read_layering(Fields& fields, const ImageSources& images, Sprite& sprite);

}  // namespace brazier
