#pragma once

#include "render/webgpu/scenery/opaque_draws.h"

namespace brazier {

/// Which whole instance and triangle each sample of a viewport sees, from texel (0, 0).
struct Visibility {
    gpu::Texture owners;
    gpu::Texture depths;
};

/// The hardware's part of deferred shading. It has a depth of its own, since the targets of one pass must be of one
/// size, and that of the host's is not known.
class VisibilityPass {
public:
    explicit VisibilityPass(const SceneryContext& context);

    /// Makes the pipelines of one variant. It begins with the basic one.
    void build(bool extended);
    void reserve(const Viewport& viewport);
    void record(gpu::Encoder& encoder, const SceneryJob& job, const CulledInstances& culled) const;

    [[nodiscard]] const Visibility& output() const { return output_; }

private:
    const SceneryContext& context_;
    OpaqueDraws draws_{.plain = {}, .special = {}, .is_indexed = false};
    Visibility output_;
};

}  // namespace brazier
