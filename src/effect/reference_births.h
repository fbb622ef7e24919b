#pragma once

#include "effect/reference.h"

namespace brazier {

struct ReferenceBirth {
    Ticks time = 0;  ///< Stream time.
    std::optional<Ticks> life{};
    std::uint32_t index = 0, key = 0, shot_key = 0;
};

/// Every birth of a stream up to the play's `clock`, and perhaps a few later ones.
std::vector<ReferenceBirth> reference_births(const CompiledEffect& effect, std::size_t stream, const Script& script,
                                             Ticks clock);

/// As they were just before `clock`.
const ParameterValues& parameters_before(const CompiledEffect& effect, const Script& script, Ticks clock);

}  // namespace brazier
