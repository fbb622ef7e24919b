#pragma once

#include "render/webgpu/scenery/instance_cull_pass.h"

namespace brazier {

/// Outlines the box of each opaque instance in view, for `DrawOptions::show_bounds`.
class BoundsPass {
public:
    explicit BoundsPass(const SceneryContext& context);

    /// Makes the pipelines of one variant. It begins with the basic one.
    void build(bool extended);
    void record(gpu::RenderPass& pass, const SceneryJob& job, const CulledInstances& culled) const;

private:
    const SceneryContext& context_;
    Variants<gpu::Pipeline> pipeline_;
};

}  // namespace brazier
