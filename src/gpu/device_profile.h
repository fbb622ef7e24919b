#pragma once

#include <cstdint>
#include <string_view>

namespace brazier::gpu {

/// What Raster::Auto knows of an adapter. docs/performance.md has the measurements.
struct DeviceProfile {
    /// The width up to which an additive sprite is faster splatted than as a quad. The default is a guess.
    float splat_pixels = 6;
    /// Fewer additive sprites are all listed, which needs only the kernel that is built first. The default is a guess.
    std::uint32_t fewest_splats = 8192;
    /// A pixel costs far less in a compute shader than in a fragment shader.
    bool shades_in_compute = false;
    /// Of each of the two lists. A Mali GPU is lost when a pass's vertices take 180 MB, which 470,000 quads do.
    std::uint32_t most_quads_in_a_pass = UINT32_MAX;
    /// It snaps vertices to 1/256 of a pixel, as Direct3D demands. Others may snap them to 1/16.
    bool has_fine_grid = false;
};

/// From a driver's name for it, or a browser's.
inline DeviceProfile profile_of(std::string_view adapter) {
    const auto is = [adapter](auto... names) { return ((adapter.find(names) != std::string_view::npos) || ...); };
    DeviceProfile profile;
    if (is("H100", "H200", "hopper")) profile = {.splat_pixels = 64, .shades_in_compute = true};
    if (is("llvmpipe")) profile = {.splat_pixels = 4, .fewest_splats = 30000};
    if (is("Mali") || adapter.starts_with("arm ")) profile.most_quads_in_a_pass = 1U << 17U;
    profile.has_fine_grid = is("NVIDIA", "nvidia", "AMD", "amd", "Intel", "intel", "llvmpipe");
    return profile;
}

}  // namespace brazier::gpu
