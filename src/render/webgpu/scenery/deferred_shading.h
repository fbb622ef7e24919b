#pragma once

#include "render/webgpu/scenery/deferred_lighting_pass.h"
#include "render/webgpu/scenery/deferred_resolve_pass.h"

namespace brazier {

/// Draws opaque scenery by finding first which triangle each sample sees, and then shading those in a compute shader.
class DeferredShading {
public:
    /// Whether it could ever be quicker than forward shading, on a device with these costs.
    static bool could_pay(const Tuning& costs);
    /// Whether it is likely to be, for a view with so many lights, which draws so many triangles of dense meshes.
    static bool pays(const Tuning& costs, const View& view, const Batches::Plan& plan, std::uint32_t lights,
                     float dense_triangles);

    explicit DeferredShading(const SceneryContext& context)
        : lighting_(context), specks_(context), visibility_(context), resolve_(context) {}

    void extend() {
        lighting_.build(true);
        visibility_.build(true);
    }
    /// With an empty viewport, it only lets go of what has long been unused.
    void reserve(const Viewport& viewport);
    void shade(gpu::Encoder& encoder, const SceneryJob& job, const ShadingInputs& inputs) const;
    /// In a pass of the host's targets.
    void resolve(gpu::RenderPass& pass, const SceneryJob& job) const {
        resolve_.record(pass, job, specks_.output().depths, lighting_.output());
    }

private:
    DeferredLightingPass lighting_;
    SpeckPass specks_;
    VisibilityPass visibility_;
    DeferredResolvePass resolve_;
};

}  // namespace brazier
