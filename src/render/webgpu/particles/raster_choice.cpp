#include "render/webgpu/particles/raster_choice.h"

#include <algorithm>

namespace brazier {
namespace {

/// The widths in pixels that are tried for the largest splat. A team of threads takes so long over a wider one that its
/// whole workgroup waits, which a cost for each pixel does not show.
constexpr auto kSplatWidths = std::to_array<float>({2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64});
constexpr float kWidestSplatBesideTiles = 24;
/// Costs are measured with some noise, so quads are left only for a way that promises to save a fifth.
constexpr float kShareToBeat = 0.8F;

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

/// As in the ViewUniform. Finding that a pixel is empty costs about as much as shading one.
vec4 tile_gains(const Tuning& costs, float pixels) {
    return {(kShareToBeat * costs.quad) - costs.tile, (kShareToBeat * costs.quad_pixel) - costs.tile_pixel,
            -costs.composite_pixel, -costs.tile_pixel * pixels};
}

/// The greatest width at which so many sprites are quicker splatted than listed, or zero.
float widest_splat(const Tuning& costs, const ViewUniform& view, float sprites) {
    const bool tiled = has(view, ViewFlag::Tiles);
    const float pixels = view.size.x * view.size.y;
    float widest = 0;
    for (const float width : kSplatWidths) {
        const float area = width * width;
        const float for_view = (costs.composite_pixel * std::min(sprites * area, pixels)) + (costs.tile_pixel * pixels);
        const float splat = costs.splat + (costs.splat_pixel * area);
        const bool beats_quads = splat + (for_view / sprites) < kShareToBeat * (costs.quad + (costs.quad_pixel * area));
        const bool beats_tiles = width <= kWidestSplatBesideTiles && splat < costs.tile + (costs.tile_pixel * area);
        if (beats_quads && (!tiled || beats_tiles)) widest = width;
    }
    return widest;
}

/// To keep additive sprites out of the sort, each blended one must note where it lies. That does not pay for a few.
bool is_quicker_to_sort_all(const Workload& workload) {
    constexpr std::uint64_t kFew = 4096;
    constexpr std::uint64_t kNotesLikeASort = 8;
    return workload.has(Work::Blended) &&
           workload[Work::Additive] <= std::max(kFew, workload[Work::Blended] / kNotesLikeASort);
}

bool has_room_for_tiles(ViewUniform view, const ParticleContext& context, const Workload& workload) {
    view.flags |= flag_if(true, ViewFlag::Tiles);
    ParticleJob job{.uniform = view, .workload = workload};
    size_lists(job, context);
    return tile_bytes(job.uniform) <= context.device.limits().storage_bytes;
}

}  // namespace

void size_lists(ParticleJob& job, const ParticleContext& context) {
    const gpu::Limits& limits = context.device.limits();
    ViewUniform& view = job.uniform;
    const ListDemand demand = demand_of(view, job.workload);
    const auto least = [](auto... counts) { return static_cast<std::uint32_t>(std::min({std::uint64_t{counts}...})); };

    view.additive_capacity = least(ceil_div(demand.additive, kBatchSize), kMaxAdditiveQuads / kBatchSize) * kBatchSize;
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
    view.sorted_capacity = least(view.entry_capacity, kMaxHeldSprites, held - view.additive_capacity);
    view.parts = context.draws_in_parts ? ceil_div(least(list_capacity(view), demand.all), kQuadsPerPart) : 1;
    if (demand.sorted > 0)
        view.level_capacity = job.workload.has(Work::Ordered) ? least(view.emitter_count, kMaxOrderLevels) : 0;
    job.sorted_chunks =
        view.entry_capacity > 0 ? ceil_div(view.entry_capacity, view.sorted_capacity) : std::min(view.gathers, 1U);
    job.additive_chunks = chunked ? ceil_div(demand.all - demand.blended, view.additive_capacity) : 0;
}

void choose_rasterisers(ViewUniform& uniform, const ParticleContext& context, const DrawOptions& options,
                        const Workload& workload, ReadyKernels ready) {
    const bool is_forced = options.raster == Raster::Compute;
    const bool halved = options.half_resolution && context.knows_depth();
    const bool may_compute = options.raster != Raster::Quads && context.knows_depth();
    const vec4 gains = tile_gains(context.tuning, uniform.size.x * uniform.size.y);
    const bool tiled = may_compute && ready.tiles && !halved && (is_forced || gains.x > 0 || gains.y > 0) &&
                       has_room_for_tiles(uniform, context, workload);
    // Where tiles win at every size, quads could save at most their small cost for the view, and are not recorded.
    const bool only_tiles = tiled && (is_forced || (gains.x > 0 && gains.y > 0));
    uniform.tile_gains = gains;
    uniform.flags |=
        flag_if(tiled, ViewFlag::Tiles) | flag_if(!only_tiles, ViewFlag::Quads) | flag_if(halved, ViewFlag::Halved);

    const std::uint64_t additive = workload[Work::Additive];
    if (options.raster == Raster::Auto && is_quicker_to_sort_all(workload)) {
        uniform.flags |= flag_if(true, ViewFlag::SortsAll);
        return;
    }
    if (!may_compute || additive == 0 || !ready.splats || light_bytes(uniform) > context.device.limits().storage_bytes)
        return;
    float width = widest_splat(context.tuning, uniform, static_cast<float>(additive));
    if (is_forced) width = tiled ? kWidestSplatBesideTiles : float{kWidestSplat};
    // Even where quads always win, splatting what overflows their list keeps it to one chunk.
    uniform.splat_area = std::max(halved ? 0 : width * width, additive > kMaxAdditiveQuads ? 1.0F : 0.0F);
    uniform.flags |= flag_if(uniform.splat_area > 0, ViewFlag::Splat);
}

}  // namespace brazier
