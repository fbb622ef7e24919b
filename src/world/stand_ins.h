// What a back end does in place of the parts of an effect that it cannot run.
#pragma once

#include "effect/compiled.h"
#include "world/renderer_slot.h"

namespace brazier {

/// Adds a warning to the effect's for each kind of stand-in that it will get. A world on the CPU that has no WGSL
/// cannot tell a misspelt function from one that it was spared, so the effect loses the names that it does not know.
void apply_stand_ins(CompiledEffect& effect, const RendererSlot& renderer);

}  // namespace brazier
