#pragma once

#include <cstddef>
#include <vector>

#include "effect/compiled.h"
#include "effect/surface.h"

namespace brazier {

/// A stream as one block of cells that can lie anywhere in the heap: its record, look and image's tail, the
/// slots' constants, the program that fills the other slots, and its tables.
std::vector<std::byte> assemble(const CompiledEffect& effect, const Stream& stream);

/// A SurfaceRecord and what follows it.
std::vector<std::byte> assemble(const SurfaceTables& surface);

}  // namespace brazier
