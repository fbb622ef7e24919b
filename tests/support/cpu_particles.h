#pragma once

#include "effect/compiled.h"
#include "support/support.h"

namespace brazier::test {

/// What the CPU back end has alive at a time of a play that stands at the origin: by emitter, the oldest first.
std::vector<Particle> cpu_particles(const CompiledEffect& effect, double time, std::uint32_t seed = 0);

/// A play in a world with a GPU, and its twin on the CPU back end.
class TwinPlays {
public:
    TwinPlays(World& gpu, const CompiledEffect& effect, const PlayOptions& options);
    TwinPlays(const TwinPlays&) = delete;
    TwinPlays& operator=(const TwinPlays&) = delete;
    ~TwinPlays() { gpu_.unload(effect_); }

    /// Calls `action(world, play)` for both.
    void each(const std::function<void(World&, Play)>& action);
    testing::AssertionResult agree(float tolerance);
    /// For what collides, where a rounding may move a bounce by a step: this share must be on both and agree.
    testing::AssertionResult mostly_agree(float tolerance, double share);
    /// The particles that have been compared so far.
    [[nodiscard]] std::size_t compared() const { return compared_; }

private:
    World& gpu_;
    World cpu_{WorldOptions{.backend = Backend::Cpu}};
    Effect effect_;
    Play on_gpu_, on_cpu_;
    std::size_t compared_ = 0;
};

}  // namespace brazier::test
