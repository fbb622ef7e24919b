// What the list's shader reads of a view: a ListUniform, and then kMaxListLights of ShaderLight.
#pragma once

#include "core/linear_algebra.h"

namespace brazier {

/// That light the particles of one view.
inline constexpr std::uint32_t kMaxListLights = 32;
/// Cells in one row of the table of looks.
inline constexpr std::uint32_t kLookTableWidth = 1024;

enum class ListFlag : std::uint32_t {
    DisplaySpace = 1,
    ReversedDepth = 2,
    SignedDepth = 4,
    RowsFromBottom = 8,
    Octagons = 16,
    Decals = 32,
    Spots = 64
};

/// Directions are in view space, and colours are linear.
struct alignas(16) ListUniform {
    Mat4 projection{};  // As the host gave it.
    vec2 corner{};      // The viewport, in pixels.
    vec2 size{};
    vec3 to_sun{};
    std::uint32_t flags = 0;
    vec3 up{};
    std::uint32_t light_count = 0;
    vec4 sun_color{};
    vec4 sky_color{};
    vec4 ground_color{};
};

struct alignas(16) ShaderLight {
    vec3 position{};  // In view space.
    float inverse_range = 0;
    vec3 color{};
    float size_squared = 0;
    vec4 cone{};  // A ConeRecord's plane, in view space.
};

/// Whether depth falls with distance.
inline bool is_reversed(const Mat4& projection) {
    return projection[11] * projection[14] < projection[10] * projection[15];
}

}  // namespace brazier
