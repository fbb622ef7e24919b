#pragma once

#include "effect/compiled.h"

namespace brazier {

/// Adds an emitter's own streams to `effect`, each followed by those that its particles begin.
/// Throws FieldError, with a pointer from the file's root.
void add_family(CompiledEffect& effect, std::uint32_t emitter, const InputRanges& parameters);

}  // namespace brazier
