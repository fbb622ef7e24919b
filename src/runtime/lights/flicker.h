#pragma once

#include "brazier/material.hpp"
#include "runtime/lights/records.h"

namespace brazier {

/// Its clock begins at `start`.
inline FlickerRecord to_record(const Flicker& flicker, Ticks start) {
    const auto rate = [](const Wave& wave) {
        return static_cast<std::uint64_t>(std::llround(std::ldexp(wave.speed / kTurn / kTicksPerSecond, 64)));
    };
    const auto& [first, second] = flicker.waves;
    return {.start = start,
            .base = flicker.base,
            .noise = flicker.noise,
            .first_rate = rate(first),
            .second_rate = rate(second),
            .amplitudes = {first.amplitude, second.amplitude},
            .phases = {first.phase, second.phase}};
}

}  // namespace brazier
