#pragma once

#include "effect/compiled.h"

namespace brazier {

/// Adds the streams of every emitter that emits by itself, each followed by those that its particles begin.
/// Throws FieldError, with a pointer from the file's root.
void add_streams(CompiledEffect& effect, const InputRanges& parameters, LoadBudget& load_budget);

}  // namespace brazier
