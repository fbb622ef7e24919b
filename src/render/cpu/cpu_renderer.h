#pragma once

#include "render/cpu/list_builder.h"

namespace brazier::cpu {

/// The renderer of a world with no device. It makes draw lists, and reads the runtime's stores where they lie.
class CpuRenderer final : public Renderer {
public:
    /// `options` must outlive it.
    explicit CpuRenderer(const RendererOptions& options) : options_(options), lists_(options) {}

    [[nodiscard]] Capacity capacity() const override { return {}; }
    void resize(Store /*store*/, std::uint32_t /*cells*/) override {}
    void resize_atlas(const AtlasSize& /*size*/) override {}

    [[nodiscard]] Backend backend() const override { return Backend::Cpu; }
    bool probe() override { return true; }
    [[nodiscard]] bool has_run_short() const override { return false; }
    void prepare(const RenderFeatures& /*features*/) override {}
    void upload(CellBuffer& /*cells*/) override {}
    void upload(Atlas& atlas) override {
        lists_.prepare(atlas);
        atlas.clear_changes();
    }
    void prepare_effect(std::span<const LoadedStream> streams, const CellBuffer& heap) override {
        lists_.particles().prepare(streams, heap);
    }
    void begin_frame() override;
    void find_events(const Frame& frame) override { lists_.particles().find_events(frame); }
    void deliver_events(ParticleEvents& events) override { lists_.particles().deliver_events(events); }
    void draw(WGPUCommandEncoder encoder, const View& view, const Frame& frame) override;
    DrawList list(const ListView& view, const Frame& frame) override;
    [[nodiscard]] Statistics statistics() const override;
    [[nodiscard]] Overload overload() const override { return lists_.particles().tally().overload; }
    [[nodiscard]] std::vector<PassReport> passes() const override { return {}; }
    void wait() override {}
    std::vector<Particle> read_particles(const Frame& frame, std::optional<std::uint32_t> first_emitter) override {
        return lists_.particles().read_particles(frame, first_emitter);
    }

private:
    const RendererOptions& options_;
    ListBuilder lists_;
    std::uint32_t commands_ = 0, instances_ = 0;  ///< Since the frame began.
};

}  // namespace brazier::cpu
