#pragma once

#include "render/webgpu/particle_path.h"

namespace brazier {

/// The WebGPU back end's particles, with the CPU's to stand in for them in frames that need a pipeline which is still
/// being built. Either works out from the time alone what the other had, so nothing is handed over.
class EarlyParticles final : public ParticlePath {
public:
    EarlyParticles(std::unique_ptr<ParticlePath> computed, std::unique_ptr<ParticlePath> listed)
        : computed_(std::move(computed)), listed_(std::move(listed)) {}

    [[nodiscard]] Backend backend() const override { return Backend::WebGpu; }
    [[nodiscard]] bool is_built() const override { return !stands_in_; }
    void resize_pool(std::uint32_t cells) override { computed_->resize_pool(cells); }
    void upload(const Atlas& atlas) override;
    void prepare_effect(std::span<const LoadedStream> streams, const CellBuffer& heap) override;
    void begin_frame() override;
    void find_events(const Frame& frame) override { path_for(frame).find_events(frame); }
    void deliver_events(ParticleEvents& events) override;
    void simulate(gpu::Encoder& encoder, const Frame& frame) override { path_for(frame).simulate(encoder, frame); }
    ListedLights list_lights(gpu::Encoder& encoder, const Frame& frame) override {
        return path_for(frame).list_lights(encoder, frame);
    }
    void record(gpu::Encoder& encoder, const View& view, const Frame& frame,
                const ParticleViewSettings& settings) override {
        path_for(frame).record(encoder, view, frame, settings);
    }
    DrawList list(const ListView& view, const Frame& frame) override;
    void amend(Statistics& statistics) const override { latest_->amend(statistics); }
    [[nodiscard]] Overload overload() const override { return latest_->overload(); }
    std::vector<Particle> read_particles(const Frame& frame, std::optional<std::uint32_t> first_emitter) override {
        return path_for(frame).read_particles(frame, first_emitter);
    }

private:
    ParticlePath& path_for(const Frame& frame);

    std::unique_ptr<ParticlePath> computed_;
    std::unique_ptr<ParticlePath> listed_;  ///< Null once it is no longer needed.
    ParticlePath* latest_ = computed_.get();
    bool stands_in_ = true, has_listed_ = false;
};

}  // namespace brazier
