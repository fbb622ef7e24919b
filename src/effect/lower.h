// The steps from an emitter's fields to its streams. Errors point at fields within the emitter.
#pragma once

#include "effect/compiled.h"

namespace brazier {

constexpr double kTurnsPerDegree = 1.0 / 360;

/// Fills the slots, the motion table, and what the records say of shape and looks.
void lower_particles(const Emitter& emitter, Stream& stream);

/// Why the analytic tier cannot serve it, if it cannot.
std::optional<std::string> need_for_simulation(const Emitter& emitter);

/// The part of `lower_particles` that is the simulated tier's own.
void lower_stepped_motion(const Emitter& emitter, Stream& stream);

/// The emitter as a trigger plays it. `world_space` is its parent's.
Emitter as_triggered(Emitter emitter, const Trigger& trigger, bool world_space);
/// Turns a stream of such an emitter into a child, once its own descendants are known.
void link_child(Stream& child, const Trigger& trigger, const Stream& parent, const InputRanges& parameters);

/// An emitter whose particles are a trail's points, and whose life is its length.
Emitter trail_emitter(const Emitter& owner, const Trail& trail);
void link_trail(Stream& stream, const Trail& trail);

/// A copy of `common` for each way in which the emitter gives birth.
std::vector<Stream> lower_emission(const Emitter& emitter, const Stream& common, const InputRanges& parameters);

/// Fills the record's bounds, which hold for every value of the parameters.
void derive_bounds(const Emitter& emitter, Stream& stream, const InputRanges& parameters);

/// Around a play at the origin.
std::optional<Box> resting_bounds(const StreamRecord& stream);

/// `expr` as it was at a particle's birth. Throws if it depends on age.
Expr at_birth(const Expr& expr, const std::string& pointer);

}  // namespace brazier
