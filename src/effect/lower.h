// The steps from an emitter's fields to its streams. Errors point at fields within the emitter.
#pragma once

#include "effect/compiled.h"

namespace brazier {

/// Fills the slots, the motion table, and what the records say of shape and looks.
void lower_particles(const Emitter& emitter, Stream& stream);

/// A copy of `common` for each way in which the emitter gives birth.
std::vector<Stream> lower_emission(const Emitter& emitter, const Stream& common, const InputRanges& parameters);

/// Fills the record's bounds, which hold for every value of the parameters.
void derive_bounds(const Emitter& emitter, Stream& stream, const InputRanges& parameters);

/// Around a play at the origin.
std::optional<Box> resting_bounds(const StreamRecord& stream);

/// `expr` as it was at a particle's birth. Throws if it depends on age.
Expr at_birth(const Expr& expr, const std::string& pointer);

}  // namespace brazier
