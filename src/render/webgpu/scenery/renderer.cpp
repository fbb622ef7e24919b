#include "render/webgpu/scenery/renderer.h"

#include <algorithm>
#include <bit>
#include <glm/ext/matrix_float4x4.hpp>
#include <glm/matrix.hpp>

#include "render/webgpu/scenery/cascades.h"

namespace brazier {
namespace {

/// Past this, few of an instance's front faces miss every sample, and its own draw shares more vertices.
constexpr float kAutoSpeckPixels = 4;
constexpr float kWidestSpeckPixels = 16;
/// An estimate of where two more passes begin to pay.
constexpr std::uint32_t kMinDeferredLights = 8;
constexpr std::uint64_t kMaxSpeckList = 1U << 22U;

std::uint64_t draw_offset(std::uint32_t slot) { return std::uint64_t{slot} * gpu::kUniformSlotBytes; }

float speck_pixels(const DrawOptions& options, std::uint32_t samples) {
    if (options.raster == Raster::Quads || options.show_bounds) return 0;
    return options.raster == Raster::Compute ? kWidestSpeckPixels
                                             : kAutoSpeckPixels / std::sqrt(static_cast<float>(samples));
}

}  // namespace

SceneryRenderer::Job SceneryRenderer::prepare(const View& view, const Frame& frame, const ViewSettings& settings) {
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
                        .flags = flag_if(options.cull, SceneryFlag::Cull) |
                                 flag_if(settings.lights > 0, SceneryFlag::Lights) |
                                 flag_if(options.color_space == ColorSpace::Display, SceneryFlag::DisplaySpace) |
                                 flag_if(target_.samples > 1, SceneryFlag::Multisampled) |
                                 flag_if(projection[2].w == 0, SceneryFlag::Orthographic) |
                                 flag_if(target_.reversed_depth, SceneryFlag::ReversedDepth),
                        .layers = options.layers,
                        .table = plan.table,
                        .opaque_batches = plan.opaque_batches,
                        .blended_batches = plan.blended_batches,
                        .blended_triangles = plan.blended_triangles,
                        .members = plan.members,
                        .spans = plan.spans,
                        .draws = static_cast<std::uint32_t>(plan.draws.size()),
                        .lenses = shadows ? 1 + kCascades : 1,
                        .speck_pixels = speck_pixels(options, target_.samples),
                        .shadow_texels = static_cast<float>(shadow_size_)};
    if (shadows)
        uniform.cascades = fit_cascades(view.camera, uniform.eye, frame.lights.uniform(), bounds, sun.shadow_distance,
                                        uniform.shadow_texels);
    // Specks that find the list full are drawn whole, like any other instance.
    if (uniform.speck_pixels > 0) {
        uniform.speck_capacity = static_cast<std::uint32_t>(
            std::min({plan.speck_triangles, std::uint64_t{width} * height * target_.samples, kMaxSpeckList}));
    }

    const std::uint32_t slot = next_slot_++ % gpu::kViewSlots;
    reserve(uniform);
    device_.write(uniforms_, draw_offset(slot), std::span(&uniform, 1));
    return {.plan = plan, .uniform = uniform, .slot = slot, .backdrop = frame.lights.environment().sky.backdrop};
}

void SceneryRenderer::cull(gpu::ComputePass& pass, const Job& job) const {
    const auto run = [&](const gpu::Object& kernel, const gpu::Object& group, std::uint32_t workgroups) {
        if (workgroups > 0)
            pass.dispatch({.pipeline = kernel.ref(), .bind_group = group.ref(), .slot = job.slot}, workgroups);
    };
    const SceneryView& view = job.uniform;
    run(classify_, cull_group_, view.lenses * view.spans);
    run(plan_, cull_group_, view.lenses);
    run(list_, cull_group_, view.lenses * view.spans);
    if (view.blended_triangles == 0) return;
    run(list_blended_, blend_group_, ceil_div(view.blended_triangles, kMembersPerSpan));
    sorter_.record(pass, view.blended_triangles);
}

bool SceneryRenderer::defers(const View& view, const ViewSettings& settings) const {
    const Raster raster = view.options.raster;
    const bool pays = raster == Raster::Auto && profile_.shades_in_compute && settings.lights >= kMinDeferredLights;
    return (pays || raster == Raster::Compute) && deferred_.can_shade(view.viewport);
}

gpu::Program SceneryRenderer::program(const Job& job, const gpu::Object& pipeline, std::uint32_t draw) const {
    return {.pipeline = pipeline.ref(), .bind_group = draw_group_.ref(), .slot = job.slot, .second_slot = draw};
}

void SceneryRenderer::draw_opaque(gpu::RenderPass& pass, const Job& job, const DrawOptions& options,
                                  const Pipelines& pipelines, std::uint32_t lens) const {
    pass.set_indices(stores_.geometry.buffer(), gpu::IndexSize::Long);
    for (std::uint32_t number = 0; number < job.uniform.draws; ++number) {
        const Batches::Draw& mesh = job.plan.draws[number];
        if (mesh.level > 0 && options.coarseness == 0) continue;
        const std::uint32_t slot = kFirstMeshDraw + (lens * job.uniform.draws) + number;
        gpu::Program drawing = program(job, mesh.special ? pipelines.special : pipelines.plain, slot);
        if (lens != 0) drawing.bind_group = shadow_group_.ref();
        pass.draw_indexed_indirect(drawing, draws_, draw_offset(slot));
    }
    if (lens == 0 && job.uniform.speck_capacity > 0)
        pass.draw_indirect(program(job, pipelines.specks, kSpeckDraw), draws_, draw_offset(kSpeckDraw));
}

void SceneryRenderer::draw_the_rest(gpu::RenderPass& pass, const Job& job, const DrawOptions& options) const {
    if (job.backdrop) pass.draw_full_screen(program(job, backdrop_, 0));
    if (job.uniform.blended_triangles > 0)
        pass.draw_indirect(program(job, blended_, kBlendedDraw), draws_, draw_offset(kBlendedDraw));
    for (std::uint32_t slot = kFirstMeshDraw; options.show_bounds && slot < kFirstMeshDraw + job.uniform.draws; ++slot)
        pass.draw_indirect(program(job, outlines_, slot), draws_, draw_offset(slot) + offsetof(DrawSlot, outlines));
}

void SceneryRenderer::record(gpu::Encoder& encoder, const View& view, const Frame& frame,
                             const ViewSettings& settings) {
    const Job job = prepare(view, frame, settings);
    if (settings.first_counted) encoder.clear(spans_, kTallyBytes);
    {
        gpu::ComputePass pass(encoder, "cull scenery");
        cull(pass, job);
    }
    if (job.uniform.lenses > 1) {
        gpu::RenderPass pass(encoder, {.label = "shadows", .depth = shadow_maps_.view.ref(), .clear_depth = 1});
        for (std::uint32_t cascade = 0; cascade < kCascades; ++cascade) {
            pass.set_viewport({.x = cascade * shadow_size_, .width = shadow_size_, .height = shadow_size_});
            draw_opaque(pass, job, view.options, shadow_, 1 + cascade);
        }
    }
    const bool deferred = defers(view, settings);
    if (deferred) {
        {
            gpu::RenderPass pass(encoder, deferred_.begin(view.viewport));
            draw_opaque(pass, job, view.options, deferring_);
        }
        deferred_.shade(encoder, view.viewport, job.slot);
    }
    gpu::RenderPass pass(encoder, {.label = "draw scenery",
                                   .color = gpu::to_ref(view.color),
                                   .resolve = settings.resolve ? gpu::to_ref(view.resolve) : nullptr,
                                   .depth = gpu::to_ref(view.depth),
                                   .writes_depth = true,
                                   .viewport = view.viewport});
    if (deferred) {
        deferred_.paint(pass, job.slot);
    } else {
        draw_opaque(pass, job, view.options, opaque_);
    }
    draw_the_rest(pass, job, view.options);
}

}  // namespace brazier
