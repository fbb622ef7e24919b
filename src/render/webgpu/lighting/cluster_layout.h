// The sizes and the uniform that the cluster pass shares with its shader.
#pragma once

#include "core/linear_algebra.h"
#include "core/ticks.h"

namespace brazier {

/// A view is cut into tiles, and each tile into slices of depth: the clusters.
inline constexpr std::uint32_t kTileColumns = 32;
inline constexpr std::uint32_t kTileRows = 18;
inline constexpr std::uint32_t kSlices = 32;

/// The sizes of the structs in visible_lights.wgsl.
inline constexpr std::uint32_t kClusterGridBytes = 32;
inline constexpr std::uint32_t kVisibleLightBytes = 48;

struct alignas(16) ClusterView {
    Mat4 view{};  // The rotation alone.
    Mat4 projection{};
    vec3 eye{};
    std::uint32_t lights = 0;  // The address of the world's table of lights.
    Ticks now = 0;
    std::uint32_t light_count = 0;
    std::uint32_t per_cluster = 0;
    std::uint32_t max_listed = 0;  // These three are as in ListedLights.
    std::uint32_t record_cells = 0;
    std::uint32_t count_word = 0;
    std::uint32_t is_ordered = 0;  // The listed lights have an order and a count.
};

}  // namespace brazier
