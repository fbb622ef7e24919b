#pragma once

#include "effect/model.h"

namespace brazier {

/// Where and when an effect plays within another.
struct Placement {
    vec3 position{0};
    vec4 rotation = kUnturned;
    double delay = 0;
};

/// Changes its emitters and cues to what they would be in a play that was placed so. Formulas keep their clocks.
void place(EffectModel& effect, const Placement& placement);

}  // namespace brazier
