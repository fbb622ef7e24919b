#pragma once

#include "render/webgpu/scenery/scenery_context.h"

namespace brazier {

/// What each frustum of a view sees.
struct CulledInstances {
    gpu::Object spans;      ///< Counters, and then the counts of each workgroup. See Spans in visibility.wgsl.
    gpu::Object listed;     ///< The instances that are drawn whole, by frustum, level and mesh.
    gpu::Object triangles;  ///< Those of specks. TransparentListPass puts its own after them.
    gpu::Object draws;      ///< A DrawSlot for each draw.
    gpu::Object working;    ///< As SceneryView says.
};

/// Where a draw's arguments are in `CulledInstances::draws`.
inline std::uint64_t draw_offset(std::uint32_t slot) { return std::uint64_t{slot} * gpu::kUniformSlotBytes; }

/// Culls the opaque instances for the camera and each shadow cascade, picks their levels of detail, and writes the
/// arguments of their draws.
class InstanceCullPass {
public:
    explicit InstanceCullPass(const SceneryContext& context);

    /// Makes the pipelines of one variant. It begins with the basic one.
    void build(bool extended);
    void reserve(const SceneryView& view);
    void record(gpu::ComputePass& pass, const SceneryJob& job) const;

    [[nodiscard]] const CulledInstances& output() const { return output_; }

private:
    const SceneryContext& context_;
    Variants<gpu::Pipeline> classify_;
    gpu::Pipeline plan_, list_;
    CulledInstances output_;
};

}  // namespace brazier
