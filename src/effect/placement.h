#pragma once

#include "effect/model.h"

namespace brazier {

/// Changes its emitters and cues to what they would be in a play that was placed so. Formulas keep their clocks.
void place(EffectModel& effect, const InnerPlacement& placement);

}  // namespace brazier
