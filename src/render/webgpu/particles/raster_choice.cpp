#include "render/webgpu/particles/raster_choice.h"

#include <algorithm>

namespace brazier {
namespace {

/// In pixels. Measured on an H100.
constexpr float kWidestSplatBesideTiles = 24;

/// Upper bounds on a job's candidates.
struct ListDemand {
    std::uint64_t all = 0, blended = 0;
    std::uint64_t sorted = 0, additive = 0;  ///< For each list. Some may go in either.
};

ListDemand demand_of(const ViewUniform& view, const Workload& workload) {
    if (has(view, ViewFlag::Simulate)) return {};
    if (has(view, ViewFlag::Lights)) return {.all = workload[Work::Lights], .additive = workload[Work::Lights]};
    if (has(view, ViewFlag::Dump)) return {.all = workload.total(), .additive = workload.total()};
    return {.all = workload.total(),
            .blended = workload[Work::Blended],
            .sorted = workload.has(Work::Blended) ? workload.total() : workload[Work::Sorted],
            .additive = workload[Work::Additive]};
}

}  // namespace

void size_lists(ParticleJob& job, const ParticleContext& context) {
    const gpu::Limits& limits = context.device.limits();
    const std::uint32_t most_quads = context.profile.most_quads_in_a_pass;
    ViewUniform& view = job.uniform;
    const ListDemand demand = demand_of(view, job.workload);
    const auto least = [](auto... counts) { return static_cast<std::uint32_t>(std::min({std::uint64_t{counts}...})); };

    view.additive_capacity =
        least(ceil_div(demand.additive, kBatchSize), least(kMaxAdditiveQuads, most_quads) / kBatchSize) * kBatchSize;
    // Splats take what this list has no room for, so it can give room to the sorted one, if that saves a second draw.
    const std::uint64_t held = limits.storage_bytes / sizeof(SpriteData);
    if (has(view, ViewFlag::Splat) && demand.sorted + (kMaxAdditiveQuads / 4) <= held)
        view.additive_capacity = least(view.additive_capacity, (held - demand.sorted) / kBatchSize * kBatchSize);
    const bool chunked =
        demand.additive > view.additive_capacity && !has(view, ViewFlag::Splat) && !has(view, ViewFlag::Lights);
    view.flags |= flag_if(chunked, ViewFlag::Chunked);
    view.gathers = chunked && demand.sorted == 0 ? 0 : 1;
    if (demand.blended > 0 && demand.all > demand.blended) view.gathers = 2;
    job.batches =
        ceil_div(view.gathers > 0 ? demand.all : view.additive_capacity, kBatchSize) + (demand.blended > 0 ? 1 : 0);

    const std::uint64_t pairs = limits.storage_bytes / 8;
    view.first_entry = job.batches;
    view.entry_capacity =
        least(demand.sorted, (1U << kEntryBits) - 1, pairs - least(pairs, std::max(job.batches, kMaxAdditiveQuads)));
    view.sorted_capacity = least(view.entry_capacity, kMaxHeldSprites, most_quads, held - view.additive_capacity);
    if (demand.sorted > 0)
        view.level_capacity = job.workload.has(Work::Ordered) ? least(view.emitter_count, kMaxOrderLevels) : 0;
    job.sorted_chunks =
        view.entry_capacity > 0 ? ceil_div(view.entry_capacity, view.sorted_capacity) : std::min(view.gathers, 1U);
    job.additive_chunks = chunked ? ceil_div(demand.all - demand.blended, view.additive_capacity) : 0;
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
    ParticleJob tiled_job{.uniform = uniform, .workload = workload};
    ViewUniform& tiled = tiled_job.uniform;
    tiled.flags |= flag_if(true, ViewFlag::Tiles) | flag_if(true, ViewFlag::Splat);
    size_lists(tiled_job, context);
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
