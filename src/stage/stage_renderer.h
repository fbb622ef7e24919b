#pragma once

#include "core/text.h"
#include "gpu/connection.h"
#include "render/webgpu/webgpu_renderer.h"
#include "stage/canvas.h"

namespace brazier {

/// What a stage and its renderers share.
struct StageLink {
    std::unique_ptr<gpu::Connection> connection;  ///< Null only while the device is lost.
    Viewport size;
    Canvas* canvas = nullptr;  ///< The present renderer's, if there is one.
};

/// A renderer that also owns the stage's canvas, so that the two come and go with their device.
class StageRenderer final : public WebGpuRenderer {
public:
    StageRenderer(WGPUDevice host_device, std::string_view adapter, const RendererOptions& options, StageLink& link)
        : WebGpuRenderer(host_device, adapter, options),
          canvas_(device(), options.target, link.connection->window_format(), link.size),
          link_(link) {
        link.canvas = &canvas_;
    }
    StageRenderer(const StageRenderer&) = delete;
    StageRenderer& operator=(const StageRenderer&) = delete;
    StageRenderer(StageRenderer&&) = delete;
    StageRenderer& operator=(StageRenderer&&) = delete;
    ~StageRenderer() override { link_.canvas = nullptr; }

private:
    Canvas canvas_;
    StageLink& link_;
};

class StageFactory final : public RendererFactory {
public:
    explicit StageFactory(StageLink& link) : link_(link) {}

    /// In a browser the device is always the page's, and both sides of this comparison are null.
    void check(WGPUDevice device) const override {
        gpu::check_device(device);
        if (!link_.connection || device != link_.connection->device())
            fail(ErrorCode::BadArgument, "a stage replaces its own device");
    }
    std::unique_ptr<Renderer> make(WGPUDevice device, std::string_view adapter,
                                   const RendererOptions& options) override {
        return std::make_unique<StageRenderer>(device, adapter, options, link_);
    }

private:
    StageLink& link_;
};

}  // namespace brazier
