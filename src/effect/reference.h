// A plain evaluator of the analytic tier, which the GPU is tested against. The product never calls it.
// It walks every birth from the beginning, and shares no schedule or bytecode with the GPU's path.
#pragma once

#include "brazier/world.hpp"
#include "effect/compiled.h"

namespace brazier {

/// All that happened to one play, by its own clock.
struct Script {
    struct Waypoint {
        double time = 0;        ///< Two at one time are a teleport.
        Transform transform{};  ///< Of its two scales, only `axis_scale` is read.
    };
    struct Change {
        double time = 0;
        ParameterValues parameters{};
    };

    std::uint32_t seed = 0;
    std::vector<Waypoint> path = {{}};
    std::vector<Change> changes{};
    std::optional<double> stopped_gently{};
};

/// The particles alive at `time`, with no budget in the way.
std::vector<Particle> reference_particles(const CompiledEffect& effect, const Script& script, double time);

}  // namespace brazier
