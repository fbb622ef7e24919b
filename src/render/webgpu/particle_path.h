#pragma once

#include "render/renderer.h"
#include "render/webgpu/gpu_profiler.h"
#include "render/webgpu/particles/particle_context.h"

namespace brazier {

/// How a WebGpuRenderer's particles are evaluated and drawn. Calls are as those of a Renderer, and the heap has been
/// uploaded before any that takes an encoder.
class ParticlePath : public Interface {
public:
    [[nodiscard]] virtual Backend backend() const = 0;
    /// Whether every pipeline has been built.
    [[nodiscard]] virtual bool is_built() const = 0;
    virtual void resize_pool(std::uint32_t cells) = 0;
    virtual void upload(const Atlas& atlas) = 0;
    virtual void prepare_effect(std::span<const LoadedStream> streams, const CellBuffer& heap) = 0;
    virtual void begin_frame() = 0;
    virtual void find_events(const Frame& frame) = 0;
    virtual void deliver_events(ParticleEvents& events) = 0;

    /// Brings simulated particles up to date, before a view.
    virtual void simulate(gpu::Encoder& encoder, const Frame& frame) = 0;
    /// The particles that are lights. The workload has some, and the list lasts until the next call of any kind.
    virtual ListedLights list_lights(gpu::Encoder& encoder, const Frame& frame) = 0;
    /// It resolves the view. The workload has candidates.
    virtual void record(gpu::Encoder& encoder, const View& view, const Frame& frame,
                        const ParticleViewSettings& settings) = 0;
    virtual DrawList list(const ListView& view, const Frame& frame) = 0;

    /// Puts in what only it knows.
    virtual void amend(Statistics& statistics) const = 0;
    /// What its latest view left out, besides what the GPU's tally has.
    [[nodiscard]] virtual Overload overload() const = 0;
    virtual std::vector<Particle> read_particles(const Frame& frame, std::optional<std::uint32_t> first_emitter) = 0;
};

}  // namespace brazier
