// What shaders need to know of the sun's shadow maps.
#pragma once

#include <cstdint>

namespace brazier {

/// Each is a map of its own, and covers a farther part of the view than the last.
inline constexpr std::uint32_t kCascades = 3;

}  // namespace brazier
