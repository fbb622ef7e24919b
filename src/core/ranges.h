// The ranges of numbers that calls and files share, and checks that throw BadArgument.
#pragma once

#include <string_view>

#include "core/linear_algebra.h"

namespace brazier {

inline constexpr double kSmallestLength = 0x1p-10, kLongestLength = 1e6;
/// Of an intensity, or any other factor of light.
inline constexpr double kStrongest = 1e6;
/// Thirty years: a double still holds every tick of it.
inline constexpr double kLatestSeconds = 1e9;
inline constexpr double kFastestWave = 1e4;
inline constexpr double kQuickestPulse = 1e-3;
/// Of a play, or of the world's time.
inline constexpr float kFastest = 1000;
/// Of a clip, forward or backward.
inline constexpr double kFastestClip = 100;
inline constexpr float kBrightestTint = 4;
/// Degrees from a spot light's direction to its edge.
inline constexpr double kNarrowestCone = 0.1, kWidestCone = 90;
inline constexpr std::uint32_t kMaxLights = 16384;
/// Of a play, on either side of zero.
inline constexpr int kHighestPlayOrder = 63;
/// Of detail, in one mesh.
inline constexpr std::uint32_t kMaxLevels = 4;
/// Each is sorted in every view.
inline constexpr std::uint32_t kMaxBlendedTriangles = 1U << 22U;

[[noreturn]] void refuse_number(double value, std::string_view name, double min, double max);

/// Inline, since a call on one instance or light may check a dozen.
inline double checked_number(double value, std::string_view name, double min, double max) {
    if (!(value >= min && value <= max)) refuse_number(value, name, min, max);
    return value;
}

vec3 checked_position(Vec3 position);

}  // namespace brazier
