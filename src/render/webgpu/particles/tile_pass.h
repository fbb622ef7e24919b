#pragma once

#include "render/webgpu/particles/listed_sprites.h"
#include "render/webgpu/particles/tile_image.h"

namespace brazier {

/// Blends the listed sprites in a compute shader, in place of drawing them as quads, and puts the splats over them.
class TilePass {
public:
    struct Inputs {
        ListedSprites listed;
        const gpu::Texture& scene_copy;
        const gpu::Object& light;  ///< The sums of the splats.
        bool takes_splats = false;
    };

    explicit TilePass(const ParticleContext& context);

    [[nodiscard]] bool is_built() const { return context_.device.is_built(blend_any_.object()); }
    /// Whether a view of this workload can have tiles with no wait for a kernel.
    [[nodiscard]] bool can_blend(const Workload& workload) const {
        return !workload.has(Work::SpecialLooks) || is_built();
    }

    /// For a view with no tiles, it takes only the splats.
    void record(gpu::Encoder& encoder, const ParticleJob& job, const Inputs& inputs, const TileImage& image) const;

private:
    const ParticleContext& context_;
    gpu::Pipeline blend_plain_, blend_any_, mark_tiles_, gather_splats_;
};

}  // namespace brazier
