#pragma once

#include "render/cpu/list_builder.h"
#include "render/webgpu/particle_path.h"
#include "render/webgpu/particles/list_pass.h"

namespace brazier {

/// The CPU back end's particles, of which the GPU only draws a list.
class ListedParticles final : public ParticlePath {
public:
    /// Both must outlive it.
    ListedParticles(ParticleContext& context, const RendererOptions& options)
        : device_(context.device),
          measures_(options.measure),
          has_depth_(options.target.depth != DepthFormat::NoDepth),
          lists_(options),
          pass_(context) {}

    [[nodiscard]] Backend backend() const override { return Backend::Cpu; }
    [[nodiscard]] bool is_built() const override { return true; }
    void resize_pool(std::uint32_t /*cells*/) override {}
    void upload(const Atlas& atlas) override {
        if (host_lists_) lists_.prepare(atlas);
    }
    void prepare_effect(std::span<const LoadedStream> streams, const CellBuffer& heap) override {
        lists_.particles().prepare(streams, heap);
    }
    void begin_frame() override;
    void find_events(const Frame& frame) override { lists_.particles().find_events(frame); }
    void deliver_events(ParticleEvents& events) override { lists_.particles().deliver_events(events); }
    void simulate(gpu::Encoder& /*encoder*/, const Frame& /*frame*/) override {}
    ListedLights list_lights(gpu::Encoder& encoder, const Frame& frame) override;
    void record(gpu::Encoder& encoder, const View& view, const Frame& frame,
                const ParticleViewSettings& settings) override;
    DrawList list(const ListView& view, const Frame& frame) override {
        host_lists_ = true;
        return lists_.build(view, frame);
    }
    void amend(Statistics& statistics) const override;
    [[nodiscard]] Overload overload() const override { return lists_.particles().tally().overload; }
    std::vector<Particle> read_particles(const Frame& frame, std::optional<std::uint32_t> first_emitter) override {
        return lists_.particles().read_particles(frame, first_emitter);
    }

private:
    gpu::Device& device_;
    bool measures_, has_depth_;
    bool host_lists_ = false;  ///< Until the host asks for a list, only the GPU needs the atlas.
    cpu::ListBuilder lists_;
    ListPass pass_;
    std::vector<ListLight> lights_;
    std::vector<LightRecord> light_records_;
    gpu::Object light_buffer_;
};

}  // namespace brazier
