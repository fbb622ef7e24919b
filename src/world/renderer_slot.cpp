#include "world/renderer_slot.h"

#include "core/text.h"
#include "render/cpu/cpu_renderer.h"
#include "render/cpu/presence.h"

namespace brazier {

void RendererSlot::check(WGPUDevice device) const {
    if (!factory_) fail(ErrorCode::NoGpu, "this build of Brazier has no WebGPU, so it can use no device");
    factory_->check(device);
    if (features_.scenery && options_.target.depth == DepthFormat::NoDepth)
        fail(ErrorCode::BadArgument, "this world has scenery, which on a device needs a target with depth");
}

void RendererSlot::open(WGPUDevice device, std::string_view adapter, const std::function<void()>& fill) {
    has_target_ = true;
    if (!unless_device_lost([&] { renderer_ = factory_->make(device, adapter, options_); })) return;
    const Capacity earlier = std::exchange(capacity_, renderer_->capacity());
    try {
        fill();
        prepare(features_);
    } catch (...) {
        capacity_ = earlier;  // The new one's may be what refused the world.
        close();
        throw;
    }
}

void RendererSlot::open_without_device() {
    cpu::require_presence();
    renderer_ = std::make_unique<cpu::CpuRenderer>(options_);
    has_target_ = false;
    capacity_ = renderer_->capacity();
}

void RendererSlot::close() {
    has_run_short_ = has_run_short();
    renderer_.reset();
}

bool RendererSlot::close_if_lost() {
    if (renderer_ && !renderer_->probe()) close();
    return renderer_ != nullptr;
}

void RendererSlot::prepare(const RenderFeatures& features) {
    use([&](Renderer& renderer) { renderer.prepare(features); });
    features_ = features;
}

void RendererSlot::resize(Store store, std::uint32_t cells) {
    use([&](Renderer& renderer) { renderer.resize(store, cells); });
}

void RendererSlot::resize_atlas(const AtlasSize& size) {
    use([&](Renderer& renderer) { renderer.resize_atlas(size); });
}

}  // namespace brazier
