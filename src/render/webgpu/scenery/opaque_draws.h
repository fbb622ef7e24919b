#pragma once

#include "render/webgpu/scenery/instance_cull_pass.h"

namespace brazier {

/// The draws of opaque instances, which the forward, visibility, occluder and shadow passes each make with pipelines of
/// their own.
struct OpaqueDraws {
    Variants<gpu::Pipeline> plain;  ///< For batches whose back faces the hardware can cull.
    Variants<gpu::Pipeline>
        special;  ///< For those with a mirrored, two-sided or holed instance. If it is absent, `plain` draws those too.
    /// Without, a vertex's number is the place of its index in the geometry, so that a triangle can be told by it.
    bool is_indexed = true;

    /// One indirect draw for each mesh and level. `program` is any of the pipelines, bound. Frustum 0 is the camera's.
    void record(gpu::RenderPass& pass, const SceneryContext& context, const SceneryJob& job,
                const CulledInstances& culled, const gpu::Program& program, std::uint32_t frustum = 0) const;
};

}  // namespace brazier
