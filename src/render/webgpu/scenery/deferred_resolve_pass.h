#pragma once

#include "render/webgpu/scenery/gbuffer_pass.h"

namespace brazier {

/// The last pass of deferred shading, which copies its colour and depth to the host's targets.
class DeferredResolvePass {
public:
    explicit DeferredResolvePass(const SceneryContext& context);

    void record(gpu::RenderPass& pass, const SceneryJob& job, const GBuffer& gbuffer, const gpu::Object& shaded) const;

private:
    const SceneryContext& context_;
    gpu::Pipeline pipeline_;
};

}  // namespace brazier
