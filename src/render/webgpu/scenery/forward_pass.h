#pragma once

#include "render/webgpu/scenery/shadow_pass.h"

namespace brazier {

/// Draws meshes into the host's target, and lights them in the fragment shader.
class ForwardPass {
public:
    struct Inputs {
        const CulledInstances& culled;
        const gpu::Object& order;  ///< Of the transparent triangles, sorted.
        const ShadowMaps& shadows;
    };

    explicit ForwardPass(const SceneryContext& context);

    void record_opaque(gpu::RenderPass& pass, const SceneryJob& job, const Inputs& inputs) const;
    void record_transparent(gpu::RenderPass& pass, const SceneryJob& job, const Inputs& inputs) const;

private:
    [[nodiscard]] gpu::Program bind(const gpu::Pipeline& pipeline, const Inputs& inputs) const;

    const SceneryContext& context_;
    OpaqueDraws opaque_;
    gpu::Pipeline transparent_;
};

}  // namespace brazier
