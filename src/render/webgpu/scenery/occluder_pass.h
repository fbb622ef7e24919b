#pragma once

#include "render/webgpu/scenery/opaque_draws.h"

namespace brazier {

/// The first phase of occlusion culling. It draws the depth of the instances that were large and in sight in the last
/// frame, where they are now, and makes a pyramid of that for the cull to test every instance against. The last frame
/// only chooses the occluders, so however much has changed, nothing that can be seen is left out.
class OccluderPass {
public:
    static bool is_wanted(const DrawOptions& options, const Batches::Plan& plan);
    /// Has a view test its instances, and lays out the cull's working buffer. `number` counts such views in the frame.
    static SceneryView with_occlusion(SceneryView view, std::uint32_t number);
    /// What the cull must be given to list the occluders of such a view.
    static SceneryView for_occluders(SceneryView view);

    explicit OccluderPass(const SceneryContext& context);

    /// Makes the pipelines of one variant. It begins with the basic one.
    void build(bool extended);
    /// With an empty viewport, it only lets go of what has long been unused.
    void reserve(const Viewport& viewport);
    void record(gpu::Encoder& encoder, const SceneryJob& job, const CulledInstances& occluders) const;

private:
    const SceneryContext& context_;
    OpaqueDraws draws_;
    gpu::Pipeline reduce_;
    gpu::UniformRing levels_;
    gpu::Texture depths_;  ///< Its own, since the host's need not be bindable.
};

}  // namespace brazier
