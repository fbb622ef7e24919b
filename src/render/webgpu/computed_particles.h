#pragma once

#include "render/cpu/list_builder.h"
#include "render/webgpu/particle_path.h"
#include "render/webgpu/particles/particle_renderer.h"

namespace brazier {

/// The WebGPU back end's particles, which compute shaders evaluate.
class ComputedParticles final : public ParticlePath {
public:
    /// All must outlive it. `profiler` is null unless the world measures.
    ComputedParticles(ParticleContext& context, const RendererOptions& options, GpuProfiler* profiler)
        : context_(context),
          options_(options),
          profiler_(profiler),
          events_(context.device),
          renderer_(context, events_) {}

    [[nodiscard]] Backend backend() const override { return Backend::WebGpu; }
    [[nodiscard]] bool is_built() const override { return renderer_.is_built(); }
    [[nodiscard]] RasterProbe::Passes rasterisers() const { return renderer_.rasterisers(); }
    void resize_pool(std::uint32_t cells) override { context_.stores.pool.resize(cells); }
    void upload(const Atlas& /*atlas*/) override {}
    void prepare_effect(std::span<const LoadedStream> /*streams*/, const CellBuffer& /*heap*/) override {}
    void begin_frame() override;
    void find_events(const Frame& frame) override;
    void deliver_events(ParticleEvents& events) override { events_.deliver(events); }
    void simulate(gpu::Encoder& encoder, const Frame& frame) override { renderer_.simulate(encoder, frame); }
    ListedLights list_lights(gpu::Encoder& encoder, const Frame& frame) override {
        return renderer_.list_lights(encoder, frame);
    }
    void record(gpu::Encoder& encoder, const View& view, const Frame& frame,
                const ParticleViewSettings& settings) override;
    DrawList list(const ListView& view, const Frame& frame) override;
    void amend(Statistics& statistics) const override;
    [[nodiscard]] Overload overload() const override { return {}; }
    std::vector<Particle> read_particles(const Frame& frame, std::optional<std::uint32_t> first_emitter) override;

private:
    ParticleContext& context_;
    const RendererOptions& options_;
    GpuProfiler* profiler_;
    EventReadback events_;
    ParticleRenderer renderer_;
    /// Made for the first list. It is shared only so that a build without the CPU back end need not link its
    /// destructor.
    std::shared_ptr<cpu::ListBuilder> lists_;
};

}  // namespace brazier
