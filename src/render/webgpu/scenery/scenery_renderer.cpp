#include "render/webgpu/scenery/scenery_renderer.h"

#include <bit>
#include <tuple>

#include "core/faults.h"
#include "render/webgpu/scenery/scenery_view.h"

namespace brazier {

SceneryRenderer::SceneryRenderer(gpu::Device& device, const GpuStores& stores, const Lighting& lighting,
                                 const TargetFormat& target, const SceneryOptions& options, const Tuning& tuning)
    : context_{.device = device, .stores = stores, .lighting = lighting, .target = target},
      tuning_(tuning),
      sorter_(device),
      deferred_(DeferredShading::could_pay(tuning) ? std::make_unique<DeferredShading>(context_) : nullptr),
      cull_(context_),
      transparent_list_(context_),
      forward_(context_),
      layers_(context_),
      shadows_(context_, options.shadow_size),
      backdrop_(context_),
      bounds_(context_),
      occluders_(context_),
      triangles_(device) {
    reserve({});
}

void SceneryRenderer::extend() {
    if (is_extended_) return;
    if (deferred_) deferred_->extend();
    cull_.build(true);
    transparent_list_.build(true);
    forward_.build(true);
    layers_.build(true);
    shadows_.build(true);
    bounds_.build(true);
    occluders_.build(true);
    is_extended_ = true;
}

void SceneryRenderer::begin_frame() {
    traces_ = {};
    if (DeferredShading::could_pay(tuning_)) triangles_.begin_frame(tally());
    reserve({});
    if (deferred_) deferred_->reserve({});
    occluders_.reserve({});
    occluded_views_ = 0;
}

SceneryRenderer::Traces SceneryRenderer::traces_for(const View& view) const {
    const auto sight = [](const View& each) {
        const auto& [x, y, width, height] = each.viewport;
        return std::tuple(std::bit_cast<glm::mat4>(each.camera.view), std::bit_cast<glm::mat4>(each.camera.projection),
                          x, y, width, height, each.color);
    };
    return sight(latest_view_) == sight(view) ? traces_ : Traces{};
}

void SceneryRenderer::reserve(const SceneryView& view) {
    cull_.reserve(view);
    transparent_list_.reserve(view);
    layers_.reserve(view);
    sorter_.reserve(view.blended_triangles);
}

void SceneryRenderer::record_occluders(gpu::Encoder& encoder, const View& view, const Batches::Plan& plan,
                                       SceneryView& uniform) {
    const SceneryView tested = OccluderPass::with_occlusion(uniform, occluded_views_++);
    const bool has_room = if_there_is_room([&] {
        occluders_.reserve(view.viewport);
        cull_.reserve(tested);
    });
    if (!has_room) return;
    uniform = tested;
    const SceneryView own = OccluderPass::for_occluders(tested);
    const SceneryJob job{.view = view, .plan = plan, .uniform = own, .slot = context_.views.push(own)};
    {
        gpu::ComputePass pass(encoder, "cull occluders");
        cull_.record(pass, job);
    }
    occluders_.record(encoder, job, cull_.output());
}

void SceneryRenderer::cull_and_sort(gpu::Encoder& encoder, const SceneryJob& job) const {
    gpu::ComputePass pass(encoder, "cull scenery");
    cull_.record(pass, job);
    if (job.uniform.blended_triangles == 0) return;
    transparent_list_.record(pass, job, cull_.output());
    sorter_.record(pass, transparent_list_.order(), transparent_list_.spare(), cull_.output().spans,
                   job.uniform.blended_triangles);
}

bool SceneryRenderer::defers(const View& view, const Frame& frame, const ViewSettings& settings) const {
    const Raster raster = view.options.raster;
    const bool pays = raster == Raster::Auto && DeferredShading::pays(tuning_, view, frame.scenery.value().plan,
                                                                      settings.lights, triangles_.reading());
    return (pays || raster == Raster::Compute) &&
           SpeckPass::bytes_for(view.viewport, context_.target) <= context_.device.limits().storage_bytes;
}

void SceneryRenderer::record(gpu::Encoder& encoder, const View& view, const Frame& frame,
                             const ViewSettings& settings) {
    const bool deferred = defers(view, frame, settings);
    if (deferred && !deferred_) {
        auto made = std::make_unique<DeferredShading>(context_);
        if (is_extended_) made->extend();
        deferred_ = std::move(made);
    }
    if (deferred) deferred_->reserve(view.viewport);
    SceneryView uniform =
        describe_scenery(view, frame, context_.target, shadows_.size(), settings.lights > 0, deferred);
    uniform.layer_capacity = layers_.capacity_for(uniform);
    traces_ = {};
    reserve(uniform);
    const Batches::Plan& plan = frame.scenery.value().plan;
    if (OccluderPass::is_wanted(view.options, plan)) record_occluders(encoder, view, plan, uniform);
    const SceneryJob job{.view = view, .plan = plan, .uniform = uniform, .slot = context_.views.push(uniform)};
    const CulledInstances& culled = cull_.output();

    if (settings.first_counted) encoder.clear(tally(), kTallyBytes);
    cull_and_sort(encoder, job);
    triangles_.note_view();
    latest_view_ = view;
    if (uniform.frustums > 1) {
        shadows_.record(encoder, job, culled);
        traces_.shadows = {.maps = &shadows_.output(), .cascades = uniform.cascades, .texels = uniform.shadow_texels};
    }
    const ShadingInputs inputs{.culled = culled, .shadows = shadows_.output(), .order = transparent_list_.order()};
    if (deferred) deferred_->shade(encoder, job, inputs);
    if (uniform.layer_capacity > 0) {
        layers_.record(encoder, job, inputs);
        traces_.layers = &layers_.output();
    }

    const bool clears = view.clear && !deferred;
    gpu::RenderPass pass(encoder,
                         {.label = "draw scenery",
                          .color = gpu::to_ref(view.color),
                          .resolve = settings.resolve ? gpu::to_ref(view.resolve) : nullptr,
                          .depth = gpu::to_ref(view.depth),
                          .clear_color = clears,
                          .clear_depth = clears ? std::optional(gpu::far_depth(context_.target)) : std::nullopt,
                          .writes_depth = true,
                          .viewport = view.viewport});
    if (deferred) {
        deferred_->resolve(pass, job);
    } else {
        forward_.record_opaque(pass, job, inputs);
    }
    if (frame.lights.environment().sky.backdrop) backdrop_.record(pass, job);
    if (uniform.blended_triangles > 0) forward_.record_transparent(pass, job, inputs, layers_.output());
    if (view.options.show_bounds) bounds_.record(pass, job, culled);
}

}  // namespace brazier
