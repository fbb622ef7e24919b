#pragma once

#include "render/webgpu/scenery/scenery_context.h"

namespace brazier {

/// Draws the sky wherever nothing opaque has been drawn.
class BackdropPass {
public:
    explicit BackdropPass(const SceneryContext& context);

    void record(gpu::RenderPass& pass, const SceneryJob& job) const;

private:
    const SceneryContext& context_;
    gpu::Pipeline pipeline_;
};

}  // namespace brazier
