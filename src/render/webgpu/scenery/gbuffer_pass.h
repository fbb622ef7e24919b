#pragma once

#include "render/webgpu/scenery/opaque_draws.h"

namespace brazier {

/// A viewport's opaque surfaces, from texel (0, 0).
struct GBuffer {
    gpu::Texture surfaces;  ///< A packed MaterialSample for each pixel.
    gpu::Texture depth;
};

/// Deferred shading takes one sample a pixel. For any other target, its passes make no pipelines.
inline bool suits_deferred_shading(const TargetFormat& target) { return target.samples == 1; }

/// The first pass of deferred shading. It has a depth of its own, since the targets of one pass must be of one size,
/// and that of the host's is not known.
class GBufferPass {
public:
    explicit GBufferPass(const SceneryContext& context);

    void record(gpu::Encoder& encoder, const SceneryJob& job, const CulledInstances& culled);

    [[nodiscard]] const GBuffer& output() const { return output_; }

private:
    void reserve(const Viewport& viewport);

    const SceneryContext& context_;
    OpaqueDraws draws_;
    GBuffer output_;
};

}  // namespace brazier
