#pragma once

#include "render/webgpu/scenery/instance_cull_pass.h"

namespace brazier {

/// Lists the transparent triangles of all meshes with keys by depth, so that once sorted they take one draw.
class TransparentListPass {
public:
    explicit TransparentListPass(const SceneryContext& context);

    /// Makes the pipelines of one variant. It begins with the basic one.
    void build(bool extended);
    void reserve(const SceneryView& view);
    void record(gpu::ComputePass& pass, const SceneryJob& job, const CulledInstances& culled) const;

    /// Pairs of a sort key and a place in `CulledInstances::triangles`.
    [[nodiscard]] const gpu::Object& order() const { return order_; }
    /// As large, for the sorter.
    [[nodiscard]] const gpu::Object& spare() const { return spare_; }

private:
    const SceneryContext& context_;
    Variants<gpu::Pipeline> list_blended_;
    gpu::Object order_, spare_;
};

}  // namespace brazier
