#include "render/webgpu/tuner.h"

#include "core/hash.h"

namespace brazier {
namespace {

using Way = RasterProbe::Way;

/// Measures one cost.
struct Trial {
    float Tuning::* cost;
    Way way;
    float pixels;  ///< Across a sprite.
    float units;   ///< Of the cost, in one item.
    std::uint32_t first, most;
};

constexpr float kTargetPixels = RasterProbe::kWidth * RasterProbe::kHeight;

constexpr auto kTrials = std::to_array<Trial>({
    {&Tuning::quad, Way::Quads, 2, 1, 4096, 1U << 24U},
    {&Tuning::quad_pixel, Way::Quads, 64, 64 * 64, 16, 1U << 17U},
    {&Tuning::tile, Way::Tiles, 2, 1, 4096, 1U << 24U},
    {&Tuning::tile_pixel, Way::Tiles, 64, 64 * 64, 16, 1U << 17U},
    {&Tuning::splat, Way::Splats, 2, 1, 16384, 1U << 25U},
    {&Tuning::splat_pixel, Way::Splats, 12, 12 * 12, 512, 1U << 22U},
    {&Tuning::composite_pixel, Way::Composite, 64, kTargetPixels, 1, 512},
});

}  // namespace

std::uint32_t setup_of(std::string_view adapter, const TargetFormat& target) {
    return derive(derive(hash_text(adapter), static_cast<std::uint32_t>(target.color)), target.samples) | 1U;
}

bool Tuner::submit_next(double seconds) {
    if (finder_ && !finder_->note(seconds)) {
        const Trial& done = kTrials[trial_++];
        found_.*done.cost = static_cast<float>(1e9 * finder_->seconds_each()) / done.units;
        finder_.reset();
    }
    if (trial_ == kTrials.size() || (trial_ == 0 && finder_ && finder_->is_hopeless())) {
        probe_.release();
        if (!finder_) tuning_ = found_;
        return false;
    }
    const Trial& trial = kTrials[trial_];
    if (!finder_) finder_.emplace(trial.first, trial.most);
    // None of this is part of a frame.
    const gpu::Counters counters = device_.counters();
    const std::size_t timed_passes = device_.clock().labels.size();
    const bool submitted = if_there_is_room([&] { probe_.submit(trial.way, trial.pixels, finder_->items()); });
    device_.counters() = counters;
    device_.clock().labels.resize(timed_passes);
    if (!submitted) probe_.release();
    return submitted;
}

}  // namespace brazier
