#include "render/webgpu/particles/raster_choice.h"

#include <algorithm>

namespace brazier {
namespace {

/// In pixels. Measured on an H100.
constexpr float kWidestSplatBesideTiles = 24;

}  // namespace

std::uint32_t max_sorted_sprites(const gpu::Limits& limits) {
    const std::uint64_t sprites = std::min<std::uint64_t>(limits.storage_bytes / sizeof(SpriteData), 1U << 25U);
    return static_cast<std::uint32_t>(sprites - std::min<std::uint64_t>(sprites, kMaxAdditiveQuads));
}

void size_lists(ViewUniform& uniform, const gpu::Limits& limits, std::uint64_t sorted, std::uint64_t additive) {
    uniform.sorted_capacity = static_cast<std::uint32_t>(std::min<std::uint64_t>(sorted, max_sorted_sprites(limits)));
    uniform.additive_capacity = std::min(ceil_div(additive, kBatchSize), kMaxAdditiveQuads / kBatchSize) * kBatchSize;
}

void choose_rasterisers(ViewUniform& uniform, const ParticleContext& context, Raster raster, const Workload& workload) {
    const TargetFormat& target = context.target;
    const gpu::DeviceProfile& profile = context.profile;
    const gpu::Limits& limits = context.device.limits();
    const std::uint64_t additive = workload[Work::Additive];
    const auto fits = [&limits](std::uint64_t bytes) { return bytes <= limits.storage_bytes; };
    if (raster == Raster::Quads || (target.depth != DepthFormat::NoDepth && !context.reads_depth) ||
        !fits(light_bytes(uniform)))
        return;

    // Tiles take one sample a pixel, which would spoil a multisampled edge. Nor do they clamp after each sprite, as
    // blending into a unorm target does.
    const bool suits_tiles = target.samples == 1 && target.color == ColorFormat::Rgba16Float;
    ViewUniform tiled = uniform;
    tiled.flags |= flag_if(true, ViewFlag::Tiles);
    size_lists(tiled, limits, workload[Work::Sorted], additive);
    float width = raster == Raster::Compute ? static_cast<float>(kWidestSplat) : profile.splat_pixels;
    if ((raster == Raster::Compute || profile.shades_in_compute) && suits_tiles && !workload.has(Work::QuadsOnly) &&
        fits(light_bytes(tiled)) && fits(tile_mask_bytes(tiled))) {
        uniform.flags = tiled.flags;
        width = kWidestSplatBesideTiles;
    }
    // Even where quads always win, splatting what overflows their list keeps it to one draw.
    if (additive >= (raster == Raster::Compute ? 1 : profile.fewest_splats))
        uniform.splat_area = std::max(width * width, additive > kMaxAdditiveQuads ? 1.0F : 0.0F);
    uniform.flags |= flag_if(uniform.splat_area > 0 || has(uniform, ViewFlag::Tiles), ViewFlag::Splat);
}

}  // namespace brazier
