#pragma once

#include "render/webgpu/scenery/gbuffer_pass.h"
#include "render/webgpu/scenery/shadow_pass.h"

namespace brazier {

/// Lights the G-buffer in a compute shader, which on some GPUs is far faster with many lights.
class DeferredLightingPass {
public:
    explicit DeferredLightingPass(const SceneryContext& context);

    [[nodiscard]] bool can_shade(const Viewport& viewport) const;
    void record(gpu::Encoder& encoder, const SceneryJob& job, const GBuffer& gbuffer, const ShadowMaps& shadows);

    /// Three half floats in eight bytes for each pixel, row by row.
    [[nodiscard]] const gpu::Object& output() const { return shaded_; }

private:
    const SceneryContext& context_;
    gpu::Pipeline shade_;
    gpu::Object shaded_;
};

}  // namespace brazier
