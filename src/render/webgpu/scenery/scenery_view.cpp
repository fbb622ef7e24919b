#include "render/webgpu/scenery/scenery_view.h"

#include <algorithm>
#include <bit>
#include <glm/ext/matrix_float4x4.hpp>
#include <glm/matrix.hpp>

#include "render/webgpu/scenery/cascades.h"

namespace brazier {
namespace {

/// Past this width, few of an instance's front faces miss every sample, and its own draw shares more vertices.
constexpr float kForwardSpeckPixels = 4;
/// One thread goes over all the pixels of a triangle, so a wider one would hold up its workgroup.
constexpr float kDeferredSpeckPixels = 24;
constexpr std::uint64_t kMaxSpeckList = 1U << 22U;

float speck_pixels(const DrawOptions& options, std::uint32_t samples, bool deferred) {
    if (options.raster == Raster::Quads || options.show_bounds) return 0;
    return deferred ? kDeferredSpeckPixels : kForwardSpeckPixels / std::sqrt(static_cast<float>(samples));
}

}  // namespace

SceneryView describe_scenery(const View& view, const Frame& frame, const TargetFormat& target,
                             std::uint32_t shadow_size, bool lit, bool deferred) {
    const SceneryFrame& scenery = frame.scenery.value();
    const Batches::Plan& plan = scenery.plan;

    const auto view_matrix = std::bit_cast<glm::mat4>(view.camera.view);
    const auto projection = std::bit_cast<glm::mat4>(view.camera.projection);
    const mat3 axes = glm::transpose(mat3(view_matrix));
    const auto& [x, y, width, height] = view.viewport;
    const DrawOptions& options = view.options;
    const Aabb bounds = scenery.bounds;
    const Sun& sun = frame.lights.environment().sun;
    const bool shadows = options.shadows && sun.shadows && sun.intensity > 0 && plan.spans > 0 && !bounds.empty();

    SceneryView uniform{.clip_from_world = std::bit_cast<Mat4>(projection * glm::mat4(mat3(view_matrix))),
                        .eye = -(axes * vec3(view_matrix[3])),
                        .pixels_per_metre = std::max(std::abs(projection[0].x) * static_cast<float>(width),
                                                     std::abs(projection[1].y) * static_cast<float>(height)) /
                                            2,
                        .ahead = -axes[2],
                        .coarseness = options.coarseness,
                        .corner = vec2(x, y),
                        .size = vec2(width, height),
                        .now = frame.now,
                        .flags = flag_if(options.cull, SceneryFlag::Cull) | flag_if(lit, SceneryFlag::Lights) |
                                 flag_if(options.color_space == ColorSpace::Display, SceneryFlag::DisplaySpace) |
                                 flag_if(target.samples > 1, SceneryFlag::Multisampled) |
                                 flag_if(projection[2].w == 0, SceneryFlag::Orthographic) |
                                 flag_if(target.reversed_depth, SceneryFlag::ReversedDepth) |
                                 flag_if(deferred, SceneryFlag::Deferred),
                        .layers = options.layers,
                        .table = plan.table,
                        .opaque_batches = plan.opaque_batches,
                        .blended_batches = plan.blended_batches,
                        .blended_triangles = plan.blended_triangles,
                        .members = plan.members,
                        .spans = plan.spans,
                        .draws = static_cast<std::uint32_t>(plan.draws.size()),
                        .frustums = shadows ? 1 + kCascades : 1,
                        .speck_pixels = speck_pixels(options, target.samples, deferred),
                        .shadow_texels = static_cast<float>(shadow_size)};
    if (shadows)
        uniform.cascades = fit_cascades(view.camera, uniform.eye, frame.lights.uniform(), bounds, sun.shadow_distance,
                                        uniform.shadow_texels);
    // Specks that find the list full are drawn whole, like any other instance.
    if (uniform.speck_pixels > 0) {
        uniform.speck_capacity = static_cast<std::uint32_t>(
            std::min({plan.speck_triangles, std::uint64_t{width} * height * target.samples, kMaxSpeckList}));
    }
    return uniform;
}

}  // namespace brazier
