#pragma once

#include "render/webgpu/scenery/instance_cull_pass.h"

namespace brazier {

/// Which speck's triangle each sample of a viewport sees. See speck_pass.wgsl.
struct SpeckSamples {
    gpu::Object depths;
    gpu::Object owners;
};

/// Rasterises specks in a compute shader, for deferred shading. Hardware is slow to set up triangles so small.
class SpeckPass {
public:
    explicit SpeckPass(const SceneryContext& context);

    /// Of each buffer of its output.
    [[nodiscard]] static std::uint64_t bytes_for(const Viewport& viewport, const TargetFormat& target) {
        return std::uint64_t{4} * target.samples * viewport.width * viewport.height;
    }

    void reserve(const Viewport& viewport);
    void record(gpu::Encoder& encoder, const SceneryJob& job, const CulledInstances& culled) const;

    [[nodiscard]] const SpeckSamples& output() const { return output_; }

private:
    const SceneryContext& context_;
    gpu::Pipeline draw_specks_;
    gpu::UniformRing rounds_;
    SpeckSamples output_;
};

}  // namespace brazier
