#include "particles/renderer.h"

#include <algorithm>
#include <bit>

#include "gpu/readback.h"
#include "gpu/shader_source.h"

namespace brazier {
namespace {

using gpu::Binding;
using gpu::groups_for;

/// Past this, additive quads are splatted, or drawn in chunks if they cannot be.
constexpr std::uint32_t kMostAdditiveQuads = 1U << 19U;
/// One team covers a splat, so a wider one would hold up its whole workgroup.
constexpr float kWidestSplat = 256;
constexpr std::uint32_t kForgetAfterFrames = 8;

static_assert(sizeof(ViewUniform) <= gpu::kUniformSlotBytes && sizeof(DumpData) == sizeof(SpriteData));

/// The width in pixels below which splatting beats quads. docs/performance.md has the measurements.
float crossover_for(std::string_view adapter) {
    const auto is = [adapter](std::string_view name) { return adapter.find(name) != std::string_view::npos; };
    if (is("H100") || is("H200")) return 64;  // They have little raster hardware.
    if (is("llvmpipe")) return 0;
    return 6;  // A guess for GPUs that have not been measured.
}

std::vector<std::uint16_t> quad_indices() {
    std::vector<std::uint16_t> indices;
    for (std::uint32_t quad = 0; quad < kQuadsPerInstance; ++quad) {
        for (const std::uint32_t corner : {0U, 1U, 2U, 2U, 1U, 3U})
            indices.push_back(static_cast<std::uint16_t>((4 * quad) + corner));
    }
    return indices;
}

std::uint64_t light_bytes(const ViewUniform& view) {
    return 12 * static_cast<std::uint64_t>(view.size.x) * static_cast<std::uint64_t>(view.size.y);
}

bool has(const ViewUniform& view, ViewFlag flag) { return (view.flags & static_cast<std::uint32_t>(flag)) != 0; }

}  // namespace

ParticleRenderer::ParticleRenderer(gpu::Device& device, const gpu::Heap& heap, const gpu::Atlas& atlas,
                                   const TargetFormat& target, std::string_view adapter)
    : device_(device),
      heap_(heap),
      atlas_(atlas),
      target_(target),
      reads_depth_(target.depth != DepthFormat::None && target.depth_bindable),
      auto_splat_width_(crossover_for(adapter)),
      sorter_(device),
      uniforms_(device.buffer("views", gpu::kViewSlotsBytes, gpu::Usage::Uniform)),
      indices_(device.buffer("quad indices", std::uint64_t{kQuadsPerInstance} * 12, gpu::Usage::Index)),
      workgroups_(device.buffer("expansion", 16, gpu::Usage::Indirect)),
      draw_(device.buffer("quad draw", 32, gpu::Usage::Indirect)),
      sampler_(device.sampler()) {
    const std::vector indices = quad_indices();
    device.write(indices_, 0, std::span(indices));

    const bool multisampled = reads_depth_ && target.samples > 1;
    no_depth_ = device.texture({.label = "no depth",
                                .format = gpu::Format::Depth32Float,
                                .samples = multisampled ? target.samples : 1,
                                .target = true});
    cull_layout_ =
        device.compute_layout({Binding::UniformSlot, Binding::Read, Binding::Write, Binding::Write, Binding::Write});
    expand_layout_ =
        device.compute_layout({Binding::UniformSlot, Binding::Read, Binding::Read, Binding::Write, Binding::Write,
                               Binding::Write, Binding::Write, Binding::Texture, Binding::Sampler,
                               multisampled ? Binding::MultisampledDepth : Binding::Depth});
    order_layout_ = device.compute_layout({Binding::UniformSlot, Binding::Read, Binding::Write, Binding::Read,
                                           Binding::Read, Binding::Write, Binding::Write});
    quads_layout_ = device.render_layout({Binding::UniformSlot, Binding::Read, Binding::Read, Binding::Read,
                                          Binding::Read, Binding::Texture, Binding::Sampler});
    composite_layout_ = device.render_layout({Binding::UniformSlot, Binding::Read});

    const auto blender = [&](std::string_view file, const gpu::Layout& layout, bool depth_test) {
        return device.pipeline(gpu::RenderDesc{.label = file,
                                               .source = gpu::shader_source({file}),
                                               .layout = layout.object.ref(),
                                               .target = target,
                                               .blend = gpu::Blend::Premultiplied,
                                               .depth_test = depth_test});
    };
    cull_ = device.kernel("cull", cull_layout_, {"particles/shaders/cull.wgsl"});
    plan_chunk_ = device.kernel("plan_chunk", cull_layout_, {"particles/shaders/cull.wgsl"});
    expand_ = device.kernel("expand", expand_layout_,
                            {"particles/shaders/expand.wgsl", multisampled ? "particles/shaders/depth_multisampled.wgsl"
                                                                           : "particles/shaders/depth_single.wgsl"});
    list_quads_ = device.kernel("list_quads", order_layout_, {"particles/shaders/order.wgsl"});
    quads_ = blender("particles/shaders/quads.wgsl", quads_layout_, true);
    composite_ = blender("particles/shaders/composite.wgsl", composite_layout_, false);
    reserve({}, 0);
}

std::uint32_t ParticleRenderer::most_sorted(const gpu::Device& device) {
    const std::uint64_t sprites =
        std::min<std::uint64_t>(device.limits().storage_bytes / sizeof(SpriteData), 1U << 25U);
    return static_cast<std::uint32_t>(sprites - std::min<std::uint64_t>(sprites, kMostAdditiveQuads));
}

void ParticleRenderer::begin_frame() {
    for (ViewBindings& bindings : view_bindings_) ++bindings.idle_frames;
    std::erase_if(view_bindings_, [](const ViewBindings& bindings) {
        return bindings.depth.ref() != nullptr && bindings.idle_frames > kForgetAfterFrames;
    });
}

float ParticleRenderer::splat_area(const View& view, std::uint64_t additive) const {
    const bool depth_is_hidden = target_.depth != DepthFormat::None && !target_.depth_bindable;
    if (additive == 0 || view.options.raster == Raster::Quads || depth_is_hidden) return 0;
    const float width = view.options.raster == Raster::Compute ? kWidestSplat : auto_splat_width_;
    // Even where quads always win, splatting what overflows their list keeps it to one draw.
    return std::max(width * width, additive > kMostAdditiveQuads ? 1.0F : 0.0F);
}

void ParticleRenderer::reserve(const ViewUniform& uniform, std::uint32_t batches) {
    const std::uint64_t sprites = std::uint64_t{uniform.sorted_capacity} + uniform.additive_capacity;
    const std::uint64_t source_spans = groups_for(uniform.source_count, kSpanSize) + 1;
    const std::array replaced = {
        device_.reserve(windows_, "windows", std::uint64_t{uniform.source_count} * kWindowBytes),
        device_.reserve(plan_, "plan",
                        kPlanHeaderBytes + (std::uint64_t{kMostBatchSpans} * 4) +
                            (std::max<std::uint64_t>(source_spans, 1024) * 16)),
        device_.reserve(sprites_, "sprites", sprites * sizeof(SpriteData)),
        device_.reserve(order_, "quad order", sprites * 8),
        device_.reserve(batches_, "batches", std::uint64_t{batches} * 8),
        device_.reserve(light_, "splatted light", has(uniform, ViewFlag::Splat) ? light_bytes(uniform) : 0),
        std::exchange(bound_generations_[0], heap_.generation()) != heap_.generation(),
        std::exchange(bound_generations_[1], atlas_.generation()) != atlas_.generation(),
        uniform.sorted_capacity > sortable_,
    };
    if (std::ranges::find(replaced, true) == replaced.end()) return;

    if (uniform.sorted_capacity > sortable_)
        sortable_ = std::min(std::max(uniform.sorted_capacity, 2 * sortable_), most_sorted(device_));
    const gpu::Ref heap = heap_.buffer().ref();
    view_bindings_.clear();
    cull_group_ = device_.bind(cull_layout_, {uniforms_.ref(), heap, windows_.ref(), plan_.ref(), workgroups_.ref()});
    order_group_ = device_.bind(
        order_layout_, {uniforms_.ref(), heap, plan_.ref(), sprites_.ref(), batches_.ref(), order_.ref(), draw_.ref()});
    composite_group_ = device_.bind(composite_layout_, {uniforms_.ref(), light_.ref()});
    sorter_.bind(order_, plan_, sortable_);
}

const ParticleRenderer::ViewBindings& ParticleRenderer::bindings_for(gpu::Ref depth, ColorSpace space) {
    for (ViewBindings& bindings : view_bindings_) {
        if (bindings.depth.ref() != depth || bindings.space != space) continue;
        bindings.idle_frames = 0;
        return bindings;
    }
    const gpu::Ref heap = heap_.buffer().ref();
    view_bindings_.push_back({
        .depth = device_.share_view(depth),
        .space = space,
        .expand = device_.bind(expand_layout_, {uniforms_.ref(), heap, windows_.ref(), plan_.ref(), sprites_.ref(),
                                                batches_.ref(), light_.ref(), atlas_.view(space), sampler_.ref(),
                                                depth != nullptr ? depth : no_depth_.view.ref()}),
        .quads = device_.bind(quads_layout_, {uniforms_.ref(), heap, sprites_.ref(), order_.ref(), draw_.ref(),
                                              atlas_.view(space), sampler_.ref()}),
    });
    return view_bindings_.back();
}

ParticleRenderer::Job ParticleRenderer::prepare(ViewUniform uniform, const Frame& frame, gpu::Ref depth,
                                                ColorSpace space) {
    const Workload& workload = frame.workload;
    const std::uint32_t additive_batches = groups_for(workload.additive, kBatchSize);
    uniform.now = frame.now;
    uniform.sources = workload.table;
    uniform.source_count = workload.sources;
    uniform.sorted_capacity =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(workload.sorted, most_sorted(device_)));
    uniform.additive_capacity = std::min(additive_batches, kMostAdditiveQuads / kBatchSize) * kBatchSize;
    uniform.flags |= flag_if(frame.count_living, ViewFlag::Count);

    const bool chunked = !has(uniform, ViewFlag::Splat) && workload.additive > 0;
    Job job{.slot = next_slot_++ % gpu::kViewSlots,
            .chunks = chunked ? groups_for(workload.additive, uniform.additive_capacity) : 1,
            .batches = groups_for(workload.sorted, kBatchSize) +
                       (chunked ? uniform.additive_capacity / kBatchSize : additive_batches),
            .sorted = uniform.sorted_capacity,
            .sources = workload.sources};
    reserve(uniform, job.batches);
    job.bindings = &bindings_for(depth, space);
    device_.write(uniforms_, std::uint64_t{job.slot} * gpu::kUniformSlotBytes, std::span(&uniform, 1));
    return job;
}

void ParticleRenderer::expand(gpu::ComputePass& pass, const Job& job, std::uint32_t chunk) const {
    const auto program = [&job](const gpu::Object& pipeline, const gpu::Object& group) {
        return gpu::Program{.pipeline = pipeline.ref(), .bind_group = group.ref(), .slot = job.slot};
    };
    if (chunk == 0) pass.dispatch(program(cull_, cull_group_), groups_for(job.sources, kSpanSize));
    pass.dispatch(program(plan_chunk_, cull_group_), 1);
    pass.dispatch_indirect(program(expand_, job.bindings->expand), workgroups_);
    pass.dispatch(program(list_quads_, order_group_), groups_for(job.batches, kSpanSize));
    if (chunk == 0 && job.sorted > 0) sorter_.record(pass, job.sorted);
}

void ParticleRenderer::record(gpu::Encoder& encoder, const View& view, const Frame& frame) {
    const Viewport& viewport = view.viewport;
    ViewUniform uniform{.view = view.camera.view,
                        .projection = view.camera.projection,
                        .corner = vec2(viewport.x, viewport.y),
                        .size = vec2(viewport.width, viewport.height)};
    if (light_bytes(uniform) <= device_.limits().storage_bytes)
        uniform.splat_area = splat_area(view, frame.workload.additive);
    const bool splats = uniform.splat_area > 0;
    uniform.flags = flag_if(view.options.cull, ViewFlag::Cull) | flag_if(splats, ViewFlag::Splat) |
                    flag_if(reads_depth_, ViewFlag::Depth) | flag_if(target_.reversed_depth, ViewFlag::ReversedDepth) |
                    flag_if(view.options.color_space == ColorSpace::Display, ViewFlag::DisplaySpace);
    const gpu::Ref depth = gpu::to_ref(view.depth_sampled != nullptr ? view.depth_sampled : view.depth);
    const Job job = prepare(uniform, frame, reads_depth_ ? depth : nullptr, view.options.color_space);

    if (splats) encoder.clear(light_, light_bytes(uniform));
    for (std::uint32_t chunk = 0; chunk < job.chunks; ++chunk) {
        const bool last = chunk + 1 == job.chunks;
        const gpu::Timestamps& times = frame.timestamps;
        {
            gpu::ComputePass pass(encoder, "particles",
                                  {.queries = times.queries, .begin = chunk == 0 ? times.begin : std::nullopt});
            expand(pass, job, chunk);
        }
        gpu::RenderPass pass(encoder,
                             {.label = "particles",
                              .color = gpu::to_ref(view.color),
                              .resolve = last ? gpu::to_ref(view.resolve) : nullptr,
                              .depth = gpu::to_ref(view.depth),
                              .viewport = viewport,
                              .timestamps = {.queries = times.queries, .end = last ? times.end : std::nullopt}});
        pass.set_indices(indices_, gpu::IndexSize::Short);
        pass.draw_indexed_indirect(
            {.pipeline = quads_.ref(), .bind_group = job.bindings->quads.ref(), .slot = job.slot}, draw_);
        if (splats)
            pass.draw_full_screen(
                {.pipeline = composite_.ref(), .bind_group = composite_group_.ref(), .slot = job.slot});
    }
}

std::vector<DumpData> ParticleRenderer::dump(const Frame& frame) {
    Frame unsorted = frame;
    unsorted.workload.additive += std::exchange(unsorted.workload.sorted, 0);
    if (unsorted.workload.additive == 0) return {};
    const Job job = prepare({.flags = flag_if(true, ViewFlag::Dump)}, unsorted, nullptr, ColorSpace::Linear);

    // The draw's arguments go after the list, to say how much of it is real.
    const std::size_t listed = std::size_t{job.batches} * kBatchSize;
    gpu::Readback readback(device_, "dump", (listed + 1) * sizeof(DumpData));
    std::vector<DumpData> particles;
    for (std::uint32_t chunk = 0; chunk < job.chunks; ++chunk) {
        gpu::Encoder encoder(device_);
        {
            gpu::ComputePass pass(encoder, "dump");
            expand(pass, job, chunk);
        }
        encoder.copy(sprites_, readback.buffer(), listed * sizeof(DumpData));
        encoder.copy(draw_, readback.buffer(), draw_.bytes(), listed * sizeof(DumpData));
        encoder.submit();

        const std::size_t first = particles.size();
        particles.resize(first + listed + 1);
        readback.read_now(std::as_writable_bytes(std::span(particles).subspan(first)));
        constexpr std::size_t kQuadsWord = 5;
        particles.resize(first + std::bit_cast<std::array<std::uint32_t, 16>>(particles.back())[kQuadsWord]);
    }
    return particles;
}

}  // namespace brazier
