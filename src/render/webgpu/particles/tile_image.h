#pragma once

#include "render/webgpu/particles/particle_context.h"

namespace brazier {

/// What splats and tiles leave for the composite. See tile_image.wgsl and tile_output.wgsl.
struct TileImage {
    gpu::Texture layers;
    gpu::Object tiles;  ///< The arguments of the composite's draws, the tiles that it draws, and the masks.

    /// Whether a view has one.
    static bool is_used_by(const ViewUniform& view) { return has(view, ViewFlag::Splat) || has(view, ViewFlag::Tiles); }

    void reserve(const ParticleContext& context, const ViewUniform& view) {
        const auto pixels = [&view](float size) { return is_used_by(view) ? static_cast<std::uint32_t>(size) : 0; };
        const std::uint32_t more = (context.target.samples > 1 ? 2 : 0) + (has(view, ViewFlag::Clamps) ? 1 : 0) +
                                   (has(view, ViewFlag::Multiplied) ? 1 : 0);
        context.device.reserve(layers, {.label = "splats and tiles",
                                        .format = gpu::Format::Rgba16Float,
                                        .width = pixels(view.size.x),
                                        .height = pixels(view.size.y),
                                        .layers = 1 + (has(view, ViewFlag::Tiles) ? more : 0),
                                        .layered = true,
                                        .storage = true});
        context.device.reserve(tiles, "the masks of tiles", is_used_by(view) ? tile_bytes(view) : 0,
                               gpu::Usage::Indirect);
    }
};

}  // namespace brazier
