#pragma once

#include "render/webgpu/scenery/instance_cull_pass.h"

namespace brazier {

/// Outlines the box of each opaque instance in view, for `DrawOptions::show_bounds`.
class BoundsPass {
public:
    explicit BoundsPass(const SceneryContext& context);

    void record(gpu::RenderPass& pass, const SceneryJob& job, const CulledInstances& culled) const;

private:
    const SceneryContext& context_;
    gpu::Pipeline pipeline_;
};

}  // namespace brazier
