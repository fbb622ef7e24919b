// A ParticleRenderer's pipelines, buffers and bindings. renderer.cpp records its passes.
#include <algorithm>

#include "gpu/shader_source.h"
#include "render/webgpu/particles/renderer.h"

namespace brazier {
namespace {

using gpu::Binding;

constexpr std::uint32_t kForgetAfterFrames = 8;

static_assert(sizeof(ViewUniform) <= gpu::kUniformSlotBytes && sizeof(DumpData) == sizeof(SpriteData));

std::vector<std::uint16_t> quad_indices() {
    std::vector<std::uint16_t> indices;
    for (std::uint32_t quad = 0; quad < kQuadsPerInstance; ++quad) {
        for (const std::uint32_t corner : {0U, 1U, 2U, 2U, 1U, 3U})
            indices.push_back(static_cast<std::uint16_t>((4 * quad) + corner));
    }
    return indices;
}

}  // namespace

ParticleRenderer::ParticleRenderer(gpu::Device& device, const Stores& stores, const TargetFormat& target,
                                   const gpu::DeviceProfile& profile, Ticks now)
    : device_(device),
      stores_(stores),
      target_(target),
      reads_depth_(target.depth != DepthFormat::NoDepth && target.depth_bindable),
      profile_(profile),
      sorter_(device),
      scene_copy_(device, target),
      uniforms_(device.buffer("views", kRunsPerView * gpu::kViewSlotsBytes, gpu::Usage::Uniform)),
      generations_(
          device.buffer("generations", std::uint64_t{kMaxGenerations} * gpu::kUniformSlotBytes, gpu::Usage::Uniform)),
      indices_(device.buffer("quad indices", std::uint64_t{kQuadsPerInstance} * 12, gpu::Usage::Index)),
      workgroups_(device.buffer("expansion", 16, gpu::Usage::Indirect)),
      draw_(device.buffer("quad draw", 32, gpu::Usage::Indirect)),
      sampler_(device.sampler()),
      no_depth_(device.texture({.label = "no depth",
                                .format = gpu::Format::Depth32Float,
                                .samples = reads_depth_ ? target.samples : 1,
                                .target = true})),
      simulated_at_(now) {
    const std::vector indices = quad_indices();
    device.write(indices_, 0, std::span(indices));
    for (std::uint32_t generation = 0; generation < kMaxGenerations; ++generation)
        device.write(generations_, std::uint64_t{generation} * gpu::kUniformSlotBytes, std::span(&generation, 1));
    build_pipelines();
    reserve({}, 0);
}

void ParticleRenderer::build_pipelines() {
    const bool multisampled = no_depth_.desc.samples > 1;
    const Binding depth = multisampled ? Binding::MultisampledDepth : Binding::Depth;
    const std::string_view depth_file =
        multisampled ? "render/webgpu/particles/depth_multisampled.wgsl" : "render/webgpu/particles/depth_single.wgsl";
    cull_layout_ =
        device_.compute_layout({Binding::UniformSlot, Binding::Read, Binding::Write, Binding::Write, Binding::Write});
    simulate_layout_ = device_.compute_layout({Binding::UniformSlot, Binding::Read, Binding::Read, Binding::Write,
                                               Binding::Write, Binding::Write, Binding::UniformSlot});
    expand_layout_ = device_.compute_layout({Binding::UniformSlot, Binding::Read, Binding::Read, Binding::Write,
                                             Binding::Write, Binding::Write, Binding::Write, Binding::Texture,
                                             Binding::Sampler, depth, Binding::Uniform, Binding::Write});
    order_layout_ = device_.compute_layout({Binding::UniformSlot, Binding::Read, Binding::Write, Binding::Read,
                                            Binding::Read, Binding::Write, Binding::Write});
    quads_layout_ = device_.render_layout({Binding::UniformSlot, Binding::Read, Binding::Read, Binding::Read,
                                           Binding::Read, Binding::Read, Binding::Read, Binding::Texture,
                                           Binding::Sampler, depth, Binding::Uniform, Binding::Texture});
    tiles_layout_ = device_.compute_layout({Binding::UniformSlot, Binding::Read, Binding::Read, Binding::Read,
                                            Binding::Read, Binding::Read, Binding::Read, Binding::Texture,
                                            Binding::Sampler, depth, Binding::Uniform, Binding::Write, Binding::Write});
    composite_layout_ = device_.render_layout({Binding::UniformSlot, Binding::Read});

    const Functions& functions = stores_.functions;
    const std::string cull = gpu::shader_source({"render/webgpu/particles/cull.wgsl"});
    const auto expansion = [&](std::string_view particles, std::string_view splats) {
        return functions.source({"render/webgpu/particles/expand.wgsl", particles, splats, depth_file});
    };
    const std::string any =
        expansion("render/webgpu/particles/any_particle.wgsl", "render/webgpu/particles/splat.wgsl");
    const std::string tiles = functions.source({"render/webgpu/particles/tiles.wgsl", depth_file});
    // The slowest to build go first.
    list_sprites_ =
        device_.kernel("expand", expand_layout_,
                       expansion("render/webgpu/particles/sprites_only.wgsl", "render/webgpu/particles/no_splat.wgsl"));
    splat_sprites_ = device_.kernel(
        "expand", expand_layout_,
        expansion("render/webgpu/particles/sprites_only.wgsl", "render/webgpu/particles/splat.wgsl"), gpu::Need::Later);
    expand_any_ = device_.kernel("expand", expand_layout_, any, gpu::Need::Later);
    simulate_ = device_.kernel("simulate", simulate_layout_,
                               functions.source({"render/webgpu/particles/simulate.wgsl"}), gpu::Need::Later);
    blend_tiles_ = device_.kernel("blend_tiles", tiles_layout_, tiles);
    mark_tiles_ = device_.kernel("mark_tiles", tiles_layout_, tiles);
    keep_depth_ = device_.kernel("keep_depth", expand_layout_, any, gpu::Need::Later);
    cull_ = device_.kernel("cull", cull_layout_, cull);
    plan_chunk_ = device_.kernel("plan_chunk", cull_layout_, cull);
    list_quads_ = device_.kernel("list_quads", order_layout_, {"render/webgpu/particles/order.wgsl"});

    const std::string quads = functions.source({"render/webgpu/particles/quads.wgsl", depth_file});
    const auto painter = [&](std::string_view vertex, std::string_view fragment, gpu::Blend blend) {
        return device_.pipeline({.label = vertex,
                                 .source = quads,
                                 .vertex = vertex,
                                 .fragment = fragment,
                                 .layout = quads_layout_.object.ref(),
                                 .target = target_,
                                 .blend = blend,
                                 .depth_test = true,
                                 .depth_write = blend == gpu::Blend::Replace});
    };
    plain_quads_ = painter("plain_vertex", "plain_fragment", gpu::Blend::Premultiplied);
    blended_ = painter("blended_vertex", "any_fragment", gpu::Blend::Premultiplied);
    multiplied_ = painter("multiplied_vertex", "any_fragment", gpu::Blend::Multiply);
    opaque_ = painter("opaque_vertex", "opaque_fragment", gpu::Blend::Replace);
    composite_ = device_.pipeline({.label = "composite",
                                   .source = gpu::shader_source({"render/webgpu/particles/composite.wgsl"}),
                                   .layout = composite_layout_.object.ref(),
                                   .target = target_,
                                   .blend = gpu::Blend::Premultiplied});
}

std::uint32_t ParticleRenderer::max_sorted(const gpu::Device& device) {
    const std::uint64_t sprites =
        std::min<std::uint64_t>(device.limits().storage_bytes / sizeof(SpriteData), 1U << 25U);
    return static_cast<std::uint32_t>(sprites - std::min<std::uint64_t>(sprites, kMaxAdditiveQuads));
}

void ParticleRenderer::begin_frame() {
    scene_copy_.begin_frame();
    for (ViewBindings& bindings : view_bindings_) ++bindings.idle_frames;
    std::erase_if(view_bindings_, [](const ViewBindings& bindings) {
        return bindings.depth.ref() != nullptr && bindings.idle_frames > kForgetAfterFrames;
    });
}

void ParticleRenderer::reserve(const ViewUniform& uniform, std::uint32_t batches) {
    stores_.gpu.pool.flush();
    const std::uint64_t sprites = std::uint64_t{uniform.sorted_capacity} + uniform.additive_capacity;
    const std::uint64_t source_spans = ceil_div(uniform.source_count, kSpanSize) + 1;
    const std::array generations = {stores_.gpu.heap.generation(), stores_.gpu.atlas.generation(),
                                    stores_.gpu.pool.generation(), stores_.lighting.clusters().generation()};
    // Any of these may run out of memory, and those before it must be bound anew all the same.
    const auto grow = [this](gpu::Object& buffer, std::string_view label, std::uint64_t bytes) {
        if (!device_.reserve(buffer, label, bytes)) return;
        bound_generations_ = {};
        if (&buffer == &sprites_ || &buffer == &order_) ++generation_;
    };
    grow(windows_, "the windows of emitters", std::uint64_t{uniform.source_count} * kWindowBytes);
    grow(plan_, "the plan of a view",
         kPlanHeaderBytes + (std::uint64_t{kMaxBatchSpans} * 4) + (std::max<std::uint64_t>(source_spans, 1024) * 16));
    grow(sprites_, "the list of sprites", sprites * sizeof(SpriteData));
    grow(order_, "the order of sprites", sprites * 8);
    grow(batches_, "the batches of sprites", std::uint64_t{batches} * 8);
    grow(tile_masks_, "the masks of tiles", has(uniform, ViewFlag::Tiles) ? tile_mask_bytes(uniform) : 0);
    grow(light_, "splatted light", has(uniform, ViewFlag::Splat) ? light_bytes(uniform) : 0);
    if (bound_generations_ == generations && uniform.sorted_capacity <= sortable_) return;

    bound_generations_ = {};
    std::uint32_t sortable = sortable_;
    if (uniform.sorted_capacity > sortable)
        sortable = std::min(std::max(uniform.sorted_capacity, 2 * sortable), max_sorted(device_));
    sorter_.bind(order_, plan_, sortable);
    sortable_ = sortable;
    const gpu::Ref heap = stores_.gpu.heap.buffer().ref();
    view_bindings_.clear();
    cull_group_ = device_.bind(cull_layout_, {uniforms_.ref(), heap, windows_.ref(), plan_.ref(), workgroups_.ref()});
    simulate_group_ = device_.bind(simulate_layout_,
                                   {uniforms_.ref(), heap, windows_.ref(), plan_.ref(), stores_.gpu.pool.buffer().ref(),
                                    stores_.reports.buffer().ref(), generations_.ref()});
    order_group_ = device_.bind(
        order_layout_, {uniforms_.ref(), heap, plan_.ref(), sprites_.ref(), batches_.ref(), order_.ref(), draw_.ref()});
    composite_group_ = device_.bind(composite_layout_, {uniforms_.ref(), light_.ref()});
    bound_generations_ = generations;
}

const ParticleRenderer::ViewBindings& ParticleRenderer::bindings_for(gpu::Ref depth, ColorSpace space) {
    for (ViewBindings& bindings : view_bindings_) {
        if (bindings.depth.ref() != depth || bindings.space != space) continue;
        bindings.idle_frames = 0;
        return bindings;
    }
    const gpu::Ref heap = stores_.gpu.heap.buffer().ref();
    const gpu::Ref atlas = stores_.gpu.atlas.view(space);
    const gpu::Ref around = stores_.lighting.environment().ref();
    const Clusters& clusters = stores_.lighting.clusters();
    const gpu::Ref scene_depth = depth != nullptr ? depth : no_depth_.view.ref();
    const auto quads = [&](gpu::Ref seen) {
        return device_.bind(quads_layout_,
                            {uniforms_.ref(), heap, sprites_.ref(), order_.ref(), draw_.ref(), clusters.shining().ref(),
                             clusters.lists().ref(), atlas, sampler_.ref(), seen, around, scene_copy_.view()});
    };
    view_bindings_.push_back({
        .depth = device_.share_view(depth),
        .space = space,
        .expand = device_.bind(
            expand_layout_, {uniforms_.ref(), heap, windows_.ref(), plan_.ref(), stores_.gpu.pool.buffer().ref(),
                             batches_.ref(), light_.ref(), atlas, sampler_.ref(), scene_depth, around, sprites_.ref()}),
        .quads = quads(scene_depth),
        .tiles = device_.bind(tiles_layout_, {uniforms_.ref(), heap, sprites_.ref(), order_.ref(), draw_.ref(),
                                              clusters.shining().ref(), clusters.lists().ref(), atlas, sampler_.ref(),
                                              scene_depth, around, tile_masks_.ref(), light_.ref()}),
        .opaque = quads(no_depth_.view.ref()),
    });
    return view_bindings_.back();
}

}  // namespace brazier
