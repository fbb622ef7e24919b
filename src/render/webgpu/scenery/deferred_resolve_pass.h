#pragma once

#include "render/webgpu/scenery/scenery_context.h"

namespace brazier {

/// Copies what deferred shading made to the host's colour and depth.
class DeferredResolvePass {
public:
    explicit DeferredResolvePass(const SceneryContext& context);

    /// If the view is to be cleared, this does that too.
    void record(gpu::RenderPass& pass, const SceneryJob& job, const gpu::Object& depths,
                const gpu::Texture& shaded) const;

private:
    const SceneryContext& context_;
    gpu::Pipeline testing_, clearing_;
};

}  // namespace brazier
