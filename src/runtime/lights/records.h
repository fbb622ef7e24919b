// What the GPU holds for lights.
#pragma once

#include "core/linear_algebra.h"
#include "core/ranges.h"
#include "core/ticks.h"

namespace brazier {

/// Rates are in 2^-64ths of a turn for each tick, so that phases wrap in integers.
struct alignas(16) FlickerRecord {
    Ticks start = 0;
    float base = 1;
    float noise = 0;
    std::uint64_t first_rate = 0;
    std::uint64_t second_rate = 0;
    vec2 amplitudes{};
    vec2 phases{};
};

/// A free one has no range.
struct alignas(16) LightRecord {
    vec3 position{};
    float range = 0;
    vec3 color{};  // Linear, and times intensity * (1 + size_squared).
    float size_squared = 0;
};

/// Its product with (the way to the light, 1) runs from 0 at the cone's edge to 1 where the penumbra ends.
struct alignas(16) ConeRecord {
    vec4 plane{};
};

/// Colours are linear, and times their intensities.
struct alignas(16) EnvironmentUniform {
    vec3 sun_right{};
    std::uint32_t unused = 0;
    vec3 sun_up{};
    float fog_density = 0;
    vec3 to_sun{};
    float fog_height = 0;
    vec3 sun_color{};
    float fog_thinning = 0;  // For each metre of height.
    vec4 sky_color{};
    vec4 ground_color{};
    vec4 fog_color{};  // With its glow in w.
};

}  // namespace brazier
