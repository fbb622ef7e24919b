#pragma once

#include "render/webgpu/particles/composite_pass.h"
#include "render/webgpu/particles/quad_pass.h"
#include "render/webgpu/particles/tile_pass.h"

namespace brazier {

/// Has the rasterisers draw sprites of its own making into a small target like the host's, so that they can be timed.
class RasterProbe {
public:
    struct Passes {
        const QuadPass& quads;
        const TilePass& tiles;
        const CompositePass& composite;
        const gpu::Texture& scene_copy;
    };

    enum class Way : std::uint8_t { Quads, Tiles, Splats, Composite };

    static constexpr std::uint32_t kWidth = 512, kHeight = 256;
    /// At most, while it has targets.
    static constexpr std::uint64_t kBytes = 32U << 20U;

    /// Both must outlive it.
    RasterProbe(ParticleContext& context, const Passes& passes);

    /// So many additive sprites of this width, or for the composite, so many times the whole target. The smallest
    /// sprites are plain glows, and others are puffs, which cost about as much as a lit or textured sprite.
    void submit(Way way, float pixels, std::uint32_t count);
    /// Until the next submit.
    void release() { scratch_.reset(); }

private:
    struct Scratch {
        gpu::Texture color, depth;
        gpu::Object probe, heap, plan, sprites, order, draw, light;
        TileImage image;
    };

    [[nodiscard]] Scratch make_scratch() const;
    [[nodiscard]] ParticleJob begin_job(Scratch& scratch) const;
    void scatter(gpu::Encoder& encoder, const ParticleJob& job, const Scratch& scratch,
                 const ProbeUniform& probe) const;

    ParticleContext& context_;
    Passes passes_;
    gpu::Pipeline scatter_;
    std::unique_ptr<Scratch> scratch_;
};

}  // namespace brazier
