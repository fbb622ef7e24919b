#pragma once

#include <array>

#include "render/webgpu/particles/listed_sprites.h"

namespace brazier {

/// Draws the listed sprites with the hardware's rasteriser. Each draw takes the whole list, and its vertex shader skips
/// the sprites that belong to another.
class QuadPass {
public:
    struct Inputs {
        ListedSprites listed;
        const gpu::Texture& scene_copy;
        std::uint32_t part = 0;  ///< Each of the view's parts needs a pass of its own.
    };

    explicit QuadPass(const ParticleContext& context);

    [[nodiscard]] bool is_built() const;

    /// Draws the sprites that write depth, in a pass that lets them.
    void record_opaque(gpu::RenderPass& pass, const ParticleJob& job, const Inputs& inputs) const;
    /// Draws the rest, unless the plan of the draw has them coarse.
    void record(gpu::RenderPass& pass, const ParticleJob& job, const Inputs& inputs) const;
    /// Draws them if it has, in a pass of the coarse target.
    void record_coarse(gpu::RenderPass& pass, const ParticleJob& job, const Inputs& inputs) const;

private:
    /// `arguments` is an offset in the DrawPlan.
    void draw(gpu::RenderPass& pass, const gpu::Pipeline& pipeline, const ParticleJob& job, const Inputs& inputs,
              std::size_t arguments) const;

    const ParticleContext& context_;
    gpu::Pipeline plain_, blended_, opaque_, coarse_;
    std::array<gpu::Pipeline, 4> channels_;
    gpu::Object indices_;  ///< Of one instance's quads, and then of its octagons.
};

}  // namespace brazier
