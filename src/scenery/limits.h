// The ranges of scenery's numbers, which calls and files share.
#pragma once

namespace brazier {

inline constexpr double kSmallestLength = 0x1p-10, kLongestLength = 1e6;
/// Of an intensity, or any other factor of light.
inline constexpr double kStrongest = 1e6;
inline constexpr double kFastestWave = 1e4;
inline constexpr double kQuickestPulse = 1e-3;
inline constexpr float kBrightestTint = 4;

}  // namespace brazier
