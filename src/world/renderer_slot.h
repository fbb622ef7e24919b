#pragma once

#include "core/faults.h"
#include "render/renderer.h"

namespace brazier {

/// Holds a world's renderer, and is empty while the world has no device. The runtime goes on either way, since it
/// asks this for memory and an empty slot grants all that the last renderer's capacity allows.
class RendererSlot final : public Backing {
public:
    /// With a null factory, it refuses every device.
    RendererSlot(RendererOptions options, std::unique_ptr<RendererFactory> factory)
        : options_(std::move(options)), factory_(std::move(factory)) {}

    /// Throws if `open` may not be given this device.
    void check(WGPUDevice device) const;
    /// Makes a renderer in an empty slot, calls `fill` to have it make room for the runtime, and prepares it as the
    /// last one was. If that throws, or the device is lost already, the slot stays empty.
    void open(WGPUDevice device, std::string_view adapter, const std::function<void()>& fill);
    /// Fills an empty slot with the CPU back end, before there is a runtime.
    void open_without_device();
    void close();
    /// Closes the slot if the device is lost. Returns whether it has a renderer still.
    bool close_if_lost();

    /// Calls `action(renderer)`. Returns false if there is none, or if its device turns out to be lost.
    template <class Action>
    bool use(const Action& action) {
        return renderer_ && unless_device_lost([&] { action(*renderer_); });
    }
    /// As `Renderer::prepare`, for this renderer and all later ones.
    void prepare(const RenderFeatures& features);

    [[nodiscard]] Capacity capacity() const override { return capacity_; }
    [[nodiscard]] std::uint64_t spare_bytes() const override {
        return renderer_ ? renderer_->spare_bytes() : Backing::spare_bytes();
    }
    void resize(Store store, std::uint32_t cells) override;
    void resize_atlas(const AtlasSize& size) override;

    [[nodiscard]] const RendererOptions& options() const { return options_; }
    [[nodiscard]] Backend backend() const {
        const Backend asked = options_.backend == Backend::Cpu ? Backend::Cpu : Backend::WebGpu;
        return renderer_ ? renderer_->backend() : asked;
    }
    /// False while it only makes lists, so that the target's format means nothing.
    [[nodiscard]] bool has_target() const { return has_target_; }
    [[nodiscard]] RenderFeatures features() const { return features_; }
    /// Whether any of its renderers has run out of memory.
    [[nodiscard]] bool has_run_short() const { return has_run_short_ || (renderer_ && renderer_->has_run_short()); }

private:
    RendererOptions options_;
    std::unique_ptr<RendererFactory> factory_;
    std::unique_ptr<Renderer> renderer_;
    Capacity capacity_;
    RenderFeatures features_;
    bool has_run_short_ = false;
    bool has_target_ = true;
};

}  // namespace brazier
