// Counting the events of a time that no renderer has simulated.
#pragma once

#include "runtime/effects/emitter_table.h"

namespace brazier {

/// On a play's clock.
struct PlaySpan {
    Ticks after = 0, until = 0;
    Ticks stopped_at = kNever;
};

/// About how many events an emitter and all that it begins had to report. Each particle is taken to live its mean life
/// and to collide once. A sub-emitter gives zero, since its parent counts for it.
double events_within(const PlaySpan& span, const EmitterTable& emitters, std::uint32_t number, const Heap& heap);

}  // namespace brazier
