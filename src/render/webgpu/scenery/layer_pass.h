#pragma once

#include "render/webgpu/scenery/shading_inputs.h"

namespace brazier {

/// Lists the layers of transparent scenery at each pixel, so that sprites, and triangles that cross, can be drawn
/// between them.
class LayerPass {
public:
    explicit LayerPass(const SceneryContext& context);

    /// Makes the pipelines of one variant. It begins with the basic one.
    void build(bool extended);
    /// The layers to make room for, in a view whose other fields are filled in. Zero if it has none, or is too large.
    [[nodiscard]] std::uint32_t capacity_for(const SceneryView& view) const;
    void reserve(const SceneryView& view);
    void record(gpu::Encoder& encoder, const SceneryJob& job, const ShadingInputs& inputs) const;

    [[nodiscard]] const gpu::Object& output() const { return layers_; }

private:
    const SceneryContext& context_;
    Variants<gpu::Pipeline> list_;
    gpu::Pipeline sort_;
    gpu::Object layers_;
};

}  // namespace brazier
