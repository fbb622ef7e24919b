// Beams and swept trails. Each is a way to write a mesh or a ribbon, so the renderers need little for them.
#pragma once

#include "formats/effect/value_reader.h"

namespace brazier {

/// Refuses the fields of an emitter that do not go with its field `own`.
void refuse_other_bodies(const Node& emitter, std::string_view own);

// Each takes the node of an emitter whose other fields have been read.

/// A strip whose corners are offset along a line, with another strip for each branch.
void read_beam(const Node& node, const ValueReader& values, Emitter& emitter);
/// A ribbon of particles that are left in the world, each as wide as the blade.
void read_sweep(const Node& node, Emitter& emitter);

}  // namespace brazier
