// How the pool's cells lie in the texture that takes what its buffer cannot.
#pragma once

#include <cstdint>

namespace brazier {

/// In cells, each of four texels side by side. A layer is 8 MiB, and WebGPU's default limits allow 256 of them.
inline constexpr std::uint32_t kOverflowColumns = 512;
inline constexpr std::uint32_t kOverflowRows = 1024;

}  // namespace brazier
