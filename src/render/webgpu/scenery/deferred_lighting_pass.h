#pragma once

#include "render/webgpu/scenery/shading_inputs.h"
#include "render/webgpu/scenery/speck_pass.h"
#include "render/webgpu/scenery/visibility_pass.h"

namespace brazier {

/// Shades opaque scenery in a compute shader, which on some GPUs is far faster than a fragment shader.
class DeferredLightingPass {
public:
    explicit DeferredLightingPass(const SceneryContext& context);

    /// Makes the pipelines of one variant. It begins with the basic one.
    void build(bool extended);
    void reserve(const Viewport& viewport);
    /// It leaves the depth of all that it shades in that of `specks`.
    void record(gpu::Encoder& encoder, const SceneryJob& job, const ShadingInputs& inputs, const Visibility& drawn,
                const SpeckSamples& specks) const;

    /// A layer for each sample.
    [[nodiscard]] const gpu::Texture& output() const { return shaded_; }

private:
    const SceneryContext& context_;
    Variants<gpu::Pipeline> shade_;
    gpu::Texture shaded_;
};

}  // namespace brazier
