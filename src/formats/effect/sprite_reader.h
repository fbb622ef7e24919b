#pragma once

#include "formats/effect/emitter_reader.h"

namespace brazier {

/// An emitter's or a trail's "sprite". False is one that is not drawn. `sprite` may have a default texture and blend.
Sprite read_sprite(const Node& node, const ValueReader& values, const ImageSources& images, LookKind plain_look,
                   Sprite sprite = {});

/// What a sprite's look is drawn on. A strip is a ribbon or a beam.
enum class Body : std::uint8_t { Quad, Strip, Triangles };

/// Refuses the fields of a sprite that do not suit its body.
void check_shading(const Node& sprite, Body body);

/// An emitter's "mesh": three corners for each triangle.
std::vector<CornerRecord> read_particle_mesh(const Node& node);

Trail read_trail(const Node& node, const ValueReader& values, const ImageSources& images);

}  // namespace brazier
