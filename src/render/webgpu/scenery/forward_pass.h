#pragma once

#include "render/webgpu/scenery/shading_inputs.h"

namespace brazier {

/// Draws meshes into the host's target, and lights them in the fragment shader.
class ForwardPass {
public:
    explicit ForwardPass(const SceneryContext& context);

    /// Makes the pipelines of one variant. It begins with the basic one.
    void build(bool extended);
    void record_opaque(gpu::RenderPass& pass, const SceneryJob& job, const ShadingInputs& inputs) const;
    void record_transparent(gpu::RenderPass& pass, const SceneryJob& job, const ShadingInputs& inputs,
                            const gpu::Object& layers) const;

private:
    const SceneryContext& context_;
    OpaqueDraws opaque_;
    gpu::Pipeline specks_;  ///< An instance that needs the extended variant is never one.
    Variants<gpu::Pipeline> transparent_;
};

}  // namespace brazier
