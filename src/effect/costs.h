// What an emitter costs: to compile, in the units of an LoadBudget, and to run.
#pragma once

#include "effect/compiled.h"

namespace brazier {

/// For its tables: each is sampled from its formula some thousands of times.
double steps_to_lower(const Emitter& emitter);

/// For the bounds and program of each stream that is a copy of `common`, and for the formulas of its amounts.
double steps_for_streams(const Emitter& emitter, const Stream& common);

/// Each stream has its own copy of the emitter's mesh and surface.
double triangles_for_streams(const Emitter& emitter);

/// `Stream::effort`, for a stream whose particles tell `children` others of each step.
std::uint32_t effort_of(const Stream& stream, std::uint32_t children);

}  // namespace brazier
