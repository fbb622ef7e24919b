#pragma once

#include "render/webgpu/particles/listed_sprites.h"

namespace brazier {

/// Draws the listed sprites with the hardware's rasteriser. Each draw takes the whole list, and its vertex shader skips
/// the sprites that belong to another.
class QuadPass {
public:
    explicit QuadPass(const ParticleContext& context);

    /// Draws the sprites that write depth, in a pass that lets them.
    void record_opaque(gpu::RenderPass& pass, const ParticleJob& job, const ListedSprites& listed,
                       const gpu::Texture& scene_copy) const;
    /// Draws the rest, unless tiles have blended them.
    void record(gpu::RenderPass& pass, const ParticleJob& job, const ListedSprites& listed,
                const gpu::Texture& scene_copy, std::uint32_t chunk) const;

private:
    const ParticleContext& context_;
    gpu::Pipeline plain_, blended_, multiplied_, opaque_;
    gpu::Object indices_;  ///< Of one instance's quads.
};

}  // namespace brazier
