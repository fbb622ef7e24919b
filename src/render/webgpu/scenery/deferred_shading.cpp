#include "render/webgpu/scenery/deferred_shading.h"

#include <algorithm>

namespace brazier {
namespace {

// Scenery is not measured by itself. These relate it to the sprites that are.

/// A kernel must also find a pixel's triangle again, and shades twice at edges.
float pixel_gain(const Tuning& costs) { return costs.quad_pixel - (2 * costs.tile_pixel); }

/// A quad is two triangles. A kernel goes over a speck's twice.
float triangle_gain(const Tuning& costs) { return (costs.quad / 2) - (2 * costs.splat); }

/// Its draws have no indices, so a triangle has three vertices of its own, and not about one.
float triangle_loss(const Tuning& costs) { return costs.quad / 8; }

}  // namespace

bool DeferredShading::could_pay(const Tuning& costs) {
    return pixel_gain(costs) > 0 || triangle_gain(costs) > 0.25F * costs.quad;
}

bool DeferredShading::pays(const Tuning& costs, const View& view, const Batches::Plan& plan, std::uint32_t lights,
                           float dense_triangles) {
    // The CPU does not know how much of the view is covered, or how many lights reach a pixel.
    constexpr float kCovered = 0.6F;
    constexpr float kLightsLikeASprite = 8;
    constexpr float kMostLights = 64;
    const float pixels = static_cast<float>(view.viewport.width) * static_cast<float>(view.viewport.height);
    const float shading = 1 + (std::min(static_cast<float>(lights), kMostLights) / kLightsLikeASprite);
    const float front_triangles = std::min(static_cast<float>(plan.speck_triangles) / 2, pixels);
    // In whole targets: its own depth and owners, and the copy, unless that takes the place of clearing.
    const float written = view.clear ? 0.5F : 2;
    const float gain = (pixels * kCovered * shading * pixel_gain(costs)) + (front_triangles * triangle_gain(costs));
    const float loss =
        (pixels * ((written * costs.composite_pixel) + costs.tile_pixel)) + (dense_triangles * triangle_loss(costs));
    return could_pay(costs) && gain > loss;
}

void DeferredShading::reserve(const Viewport& viewport) {
    visibility_.reserve(viewport);
    specks_.reserve(viewport);
    lighting_.reserve(viewport);
}

void DeferredShading::shade(gpu::Encoder& encoder, const SceneryJob& job, const ShadingInputs& inputs) const {
    visibility_.record(encoder, job, inputs.culled);
    specks_.record(encoder, job, inputs.culled);
    lighting_.record(encoder, job, inputs, visibility_.output(), specks_.output());
}

}  // namespace brazier
