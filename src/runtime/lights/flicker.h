#pragma once

#include "brazier/material.hpp"
#include "core/hash.h"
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

/// Twin of flicker.wgsl. `owner` is the number of the light, so that no two flicker in step.
inline float flicker_at(const FlickerRecord& flicker, Ticks now, std::uint32_t owner) {
    constexpr std::uint32_t kNoiseBits = 16;
    const auto time = static_cast<std::uint64_t>(now - flicker.start);
    float level = flicker.base;
    for (const int wave : {0, 1}) {
        if (flicker.amplitudes[wave] == 0) continue;
        const double turns =
            0x1p-64 * static_cast<double>(time * (wave == 0 ? flicker.first_rate : flicker.second_rate));
        level += flicker.amplitudes[wave] *
                 static_cast<float>(std::sin(kTurn * (turns + (flicker.phases[wave] * unit_random(owner, 0)))));
    }
    const auto beat = static_cast<std::uint32_t>(time >> kNoiseBits);
    const float into = static_cast<float>(time % (1U << kNoiseBits)) / (1U << kNoiseBits);
    const float noise = glm::mix(unit_random(scramble(owner), beat), unit_random(scramble(owner), beat + 1),
                                 glm::smoothstep(0.0F, 1.0F, into));
    return std::max(level + (flicker.noise * noise), 0.0F);
}

}  // namespace brazier
