#include "world/default_factory.h"

#if BRAZIER_WEBGPU
#include "render/webgpu/webgpu_renderer.h"
#endif

namespace brazier {

std::unique_ptr<RendererFactory> default_factory() {
#if BRAZIER_WEBGPU
    return std::make_unique<WebGpuFactory>();
#else
    return nullptr;
#endif
}

}  // namespace brazier
