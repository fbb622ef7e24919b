#pragma once

#include "effect/compiled.h"

namespace brazier {

/// Fills in the `sort_bits` of every stream.
void rank_streams(CompiledEffect& effect);

}  // namespace brazier
