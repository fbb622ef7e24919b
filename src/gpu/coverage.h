// How much one pass of blended things may cover: a second or two of the slowest path on an H100.
#pragma once

#include <cstdint>

namespace brazier::gpu {

inline constexpr std::uint32_t kMaxCoveredViews = 4096;
inline constexpr std::uint32_t kMaxCoveredPixels = 2147483648;

/// Sprites that cover so many pixels on average save more by cutting their corners than the vertices for that cost.
inline constexpr std::uint32_t kOctagonPixels = 2048;

}  // namespace brazier::gpu
