// A SceneryRenderer's pipelines, buffers and bindings. renderer.cpp records its passes.
#include <algorithm>

#include "gpu/shader_source.h"
#include "render/webgpu/scenery/renderer.h"

namespace brazier {

using gpu::Binding;

static_assert(sizeof(SceneryView) <= gpu::kUniformSlotBytes);
static_assert(offsetof(DrawSlot, patches) == sizeof(std::uint32_t) * kPatchesWord);

SceneryRenderer::SceneryRenderer(gpu::Device& device, const GpuStores& stores, const Lighting& lighting,
                                 const TargetFormat& target, const SceneryOptions& options,
                                 const gpu::DeviceProfile& profile)
    : device_(device),
      stores_(stores),
      lighting_(lighting),
      target_(target),
      shadow_size_(options.shadow_size),
      profile_(profile),
      sorter_(device),
      deferred_(device, lighting, target),
      uniforms_(device.buffer("scenery views", gpu::kViewSlotsBytes, gpu::Usage::Uniform)),
      sampler_(device.sampler()),
      shadow_sampler_(device.sampler(true)),
      no_shadows_(device.texture({.label = "no shadows", .format = gpu::Format::Depth16Unorm, .target = true})) {
    build_pipelines();
    reserve({});
}

void SceneryRenderer::build_pipelines() {
    cull_layout_ =
        device_.compute_layout({Binding::UniformSlot, Binding::Uniform, Binding::Read, Binding::Read, Binding::Read,
                                Binding::Write, Binding::Write, Binding::Write, Binding::Write, Binding::Write});
    blend_layout_ =
        device_.compute_layout({Binding::UniformSlot, Binding::Uniform, Binding::Read, Binding::Read, Binding::Read,
                                Binding::Write, Binding::Write, Binding::Write, Binding::Write});
    draw_layout_ = device_.render_layout({Binding::UniformSlot, Binding::Uniform, Binding::Read, Binding::Read,
                                          Binding::Read, Binding::UniformSlot, Binding::Read, Binding::Read,
                                          Binding::Read, Binding::Read, Binding::Read, Binding::Texture,
                                          Binding::Texture, Binding::Sampler, Binding::Depth, Binding::ShadowSampler});
    classify_ = device_.kernel("classify", cull_layout_, {"render/webgpu/scenery/cull.wgsl"});
    plan_ = device_.kernel("plan", cull_layout_, {"render/webgpu/scenery/cull.wgsl"});
    list_ = device_.kernel("list", cull_layout_, {"render/webgpu/scenery/cull.wgsl"});
    list_blended_ = device_.kernel("list_blended", blend_layout_, {"render/webgpu/scenery/blended.wgsl"});

    const std::string source = gpu::shader_source({"render/webgpu/scenery/draw.wgsl"});
    const auto pipeline = [&](gpu::RenderDesc desc) {
        desc.label = desc.vertex;
        desc.source = source;
        desc.layout = draw_layout_.object.ref();
        desc.target = desc.color ? target_ : TargetFormat{.depth = DepthFormat::Depth16Unorm};
        if (desc.integers) desc.target.depth = DepthFormat::Depth32Float;
        desc.depth_test = true;
        return device_.pipeline(desc);
    };
    const auto solids = [&](std::string_view plain, std::string_view special, bool deferring) {
        const auto solid = [&](std::string_view vertex, std::string_view fragment) {
            return pipeline({.vertex = vertex,
                             .fragment = fragment,
                             .depth_write = true,
                             .cull_back = fragment == plain,
                             .integers = deferring});
        };
        return Pipelines{solid("mesh_vertex", plain), solid("mesh_vertex", special), solid("speck_vertex", plain)};
    };
    opaque_ = solids("plain_fragment", "special_fragment", false);
    if (deferred_.suits_target()) deferring_ = solids("plain_surface", "special_surface", true);
    shadow_.plain = pipeline({.vertex = "shadow_vertex", .fragment = "", .depth_write = true, .color = false});
    shadow_.special =
        pipeline({.vertex = "shadow_vertex", .fragment = "shadow_fragment", .depth_write = true, .color = false});
    blended_ =
        pipeline({.vertex = "blended_vertex", .fragment = "special_fragment", .blend = gpu::Blend::Premultiplied});
    backdrop_ = pipeline({.vertex = "backdrop_vertex", .fragment = "backdrop_fragment"});
    outlines_ = pipeline({.vertex = "outline_vertex", .fragment = "outline_fragment", .lines = true});
}

void SceneryRenderer::reserve_shadows() {
    if (shadow_maps_.texture.ref() != nullptr) return;
    shadow_maps_ = device_.texture({.label = "the shadow maps",
                                    .format = gpu::Format::Depth16Unorm,
                                    .width = kCascades * shadow_size_,
                                    .height = shadow_size_,
                                    .target = true});
    bound_generations_ = {};
}

void SceneryRenderer::reserve(const SceneryView& uniform) {
    const std::uint64_t lenses = uniform.lenses;
    const std::array generations = {stores_.heap.generation(), stores_.geometry.generation(),
                                    stores_.instances->generation(), stores_.atlas.generation(),
                                    lighting_.clusters().generation()};
    // Any of these may run out of memory, and those before it must be bound anew all the same.
    const auto grow = [this](gpu::Object& buffer, std::string_view label, std::uint64_t bytes,
                             gpu::Usage usage = gpu::Usage::Storage) {
        if (device_.reserve(buffer, label, bytes, usage)) bound_generations_ = {};
    };
    grow(verdicts_, "culled instances", lenses * uniform.spans * kMembersPerSpan * 4);
    grow(spans_, "instance spans", kSpansHeaderBytes + (lenses * (uniform.spans + 1) * kMemberSpanBytes));
    grow(listed_, "listed instances", lenses * uniform.members * 4);
    grow(triangles_, "listed triangles", (std::uint64_t{uniform.speck_capacity} + uniform.blended_triangles) * 8);
    grow(order_, "the order of triangles", std::uint64_t{uniform.blended_triangles} * 8);
    grow(draws_, "mesh draws", (kFirstMeshDraw + (lenses * uniform.draws)) * gpu::kUniformSlotBytes,
         gpu::Usage::Indirect);
    if (bound_generations_ == generations) return;
    bind();
    bound_generations_ = generations;
}

void SceneryRenderer::bind() {
    const gpu::Ref view = uniforms_.ref();
    const gpu::Ref around = lighting_.environment().ref();
    const gpu::Ref heap = stores_.heap.buffer().ref();
    const gpu::Ref instances = stores_.instances->buffer().ref();
    const gpu::Ref geometry = stores_.geometry.buffer().ref();
    cull_group_ = device_.bind(cull_layout_, {view, around, heap, instances, geometry, draws_.ref(), spans_.ref(),
                                              triangles_.ref(), verdicts_.ref(), listed_.ref()});
    blend_group_ = device_.bind(blend_layout_, {view, around, heap, instances, geometry, draws_.ref(), spans_.ref(),
                                                triangles_.ref(), order_.ref()});
    const auto group = [&](const gpu::Texture& maps) {
        return device_.bind(draw_layout_,
                            {view, around, heap, instances, geometry, draws_.ref(), listed_.ref(), triangles_.ref(),
                             order_.ref(), lighting_.clusters().shining().ref(), lighting_.clusters().lists().ref(),
                             stores_.atlas.view(ColorSpace::Linear), stores_.atlas.view(ColorSpace::Display),
                             sampler_.ref(), maps.view.ref(), shadow_sampler_.ref()});
    };
    const gpu::Texture& shadows = shadow_maps_.texture.ref() != nullptr ? shadow_maps_ : no_shadows_;
    deferred_.share({.views = view, .shadow_maps = shadows.view.ref(), .shadow_sampler = shadow_sampler_.ref()});
    draw_group_ = group(shadows);
    shadow_group_ = group(no_shadows_);
    sorter_.bind(order_, spans_, static_cast<std::uint32_t>(order_.bytes() / 8));
}

}  // namespace brazier
