#pragma once

#include "render/renderer.h"
#include "render/webgpu/gpu_profiler.h"
#include "render/webgpu/particle_path.h"
#include "render/webgpu/scenery/scenery_renderer.h"
#include "render/webgpu/tuner.h"

namespace brazier {

/// Draws frames on a device that the host lends. Either back end may evaluate its particles.
class WebGpuRenderer : public Renderer {
public:
    /// The arguments are those of `RendererFactory::make`. No pipeline is waited for until `prepare`.
    WebGpuRenderer(WGPUDevice device, std::string_view adapter, const RendererOptions& options);

    [[nodiscard]] Capacity capacity() const override;
    [[nodiscard]] std::uint64_t spare_bytes() const override { return device_.spare_bytes(); }
    void resize(Store store, std::uint32_t cells) override;
    void resize_atlas(const AtlasSize& size) override { stores_.atlas.resize(size); }

    [[nodiscard]] Backend backend() const override { return particles_->backend(); }
    [[nodiscard]] std::optional<Tuning> tuning() const override;
    bool probe() override { return device_.probe(); }
    [[nodiscard]] bool has_run_short() const override { return device_.has_run_short(); }
    void prepare(const RenderFeatures& features) override;
    void upload(CellBuffer& cells) override { mirror(cells.store()).upload(cells); }
    void upload(Atlas& atlas) override;
    void prepare_effect(std::span<const LoadedStream> streams, const CellBuffer& heap) override {
        particles_->prepare_effect(streams, heap);
    }
    void begin_frame() override;
    void find_events(const Frame& frame) override { particles_->find_events(frame); }
    void deliver_events(ParticleEvents& events) override { particles_->deliver_events(events); }
    void draw(WGPUCommandEncoder encoder, const View& view, const Frame& frame) override;
    DrawList list(const ListView& view, const Frame& frame) override { return particles_->list(view, frame); }
    [[nodiscard]] Statistics statistics() const override;
    [[nodiscard]] Overload overload() const override;
    [[nodiscard]] std::vector<PassReport> passes() const override;
    void wait() override;
    std::vector<Particle> read_particles(const Frame& frame, std::optional<std::uint32_t> first_emitter) override;

    /// For a stage, whose own targets and passes then count in the world's statistics and budget.
    [[nodiscard]] gpu::Device& device() { return device_; }

private:
    [[nodiscard]] bool builds_on_first_use() const;
    [[nodiscard]] MirrorBuffer& mirror(Store store);
    void upload(const Frame& frame);
    /// Returns how many lights there are at most, or zero if the view shows none.
    std::uint32_t bin_lights(gpu::Encoder& encoder, const View& view, const Frame& frame);

    const RendererOptions& options_;
    Tuning tuning_;
    bool was_given_tuning_ = false, has_stand_in_ = false, must_tune_ = false;
    gpu::Device device_;
    GpuStores stores_;
    Lighting lighting_;
    UserShaders user_shaders_;
    ParticleContext particle_context_;
    std::unique_ptr<GpuProfiler> profiler_;  ///< Null unless the world measures.
    std::unique_ptr<ParticlePath> particles_;
    std::unique_ptr<Tuner> tuner_;              ///< Null if there is nothing to measure.
    std::unique_ptr<SceneryRenderer> scenery_;  ///< Null until it is prepared.
};

/// Makes a WebGpuRenderer on any device.
class WebGpuFactory final : public RendererFactory {
public:
    void check(WGPUDevice device) const override { gpu::check_device(device); }
    std::unique_ptr<Renderer> make(WGPUDevice device, std::string_view adapter,
                                   const RendererOptions& options) override {
        return std::make_unique<WebGpuRenderer>(device, adapter, options);
    }
};

}  // namespace brazier
