#pragma once

#include "gpu/rate_finder.h"
#include "render/webgpu/particles/raster_probe.h"

namespace brazier {

/// As `Tuning::setup`.
std::uint32_t setup_of(std::string_view adapter, const TargetFormat& target);

/// Measures each cost of a Tuning in turn. It goes by the clock, so it needs no timestamps.
class Tuner final : public gpu::TimedWork {
public:
    /// The references must outlive it. `tuning` changes only once all has been measured, and then has this `setup`.
    Tuner(ParticleContext& context, const RasterProbe::Passes& passes, Tuning& tuning, std::uint32_t setup)
        : device_(context.device), probe_(context, passes), tuning_(tuning), found_{.setup = setup} {}

    bool submit_next(double seconds) override;

private:
    gpu::Device& device_;
    RasterProbe probe_;
    Tuning& tuning_;
    Tuning found_;
    std::size_t trial_ = 0;
    std::optional<gpu::RateFinder> finder_;  ///< Of the trial that is under way.
};

}  // namespace brazier
