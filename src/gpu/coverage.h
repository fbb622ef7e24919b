// How much one pass of blended things may cover: a second or two of the slowest path on an H100.
#pragma once

#include <cstdint>

namespace brazier::gpu {

inline constexpr std::uint32_t kMaxCoveredViews = 4096;
inline constexpr std::uint32_t kMaxCoveredPixels = 2147483648;

}  // namespace brazier::gpu
