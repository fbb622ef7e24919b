#include <cstdlib>
#include <vector>

#include "gpu/native/compiler.h"
#include "gpu/native/native_context.h"

namespace brazier::gpu {
namespace {

WGPUBindGroupLayoutEntry layout_entry(Binding binding) {
    WGPUBindGroupLayoutEntry entry{};
    switch (binding) {
        case Binding::Uniform:
        case Binding::UniformSlot:
            entry.buffer.type = WGPUBufferBindingType_Uniform;
            entry.buffer.hasDynamicOffset = binding == Binding::UniformSlot ? 1 : 0;
            break;
        case Binding::Read: entry.buffer.type = WGPUBufferBindingType_ReadOnlyStorage; break;
        case Binding::Write: entry.buffer.type = WGPUBufferBindingType_Storage; break;
        case Binding::Sampler: entry.sampler.type = WGPUSamplerBindingType_Filtering; break;
        case Binding::LayeredWords:
        case Binding::LayeredColors: {
            const bool words = binding == Binding::LayeredWords;
            entry.storageTexture.access =
                words ? WGPUStorageTextureAccess_ReadWrite : WGPUStorageTextureAccess_WriteOnly;
            entry.storageTexture.format = words ? WGPUTextureFormat_R32Uint : WGPUTextureFormat_RGBA16Float;
            entry.storageTexture.viewDimension = WGPUTextureViewDimension_2DArray;
            break;
        }
        case Binding::MultisampledTexture:
            entry.texture = {.nextInChain = nullptr,
                             .sampleType = WGPUTextureSampleType_UnfilterableFloat,
                             .viewDimension = WGPUTextureViewDimension_2D,
                             .multisampled = 1};
            break;
        case Binding::UintTexture:
        case Binding::MultisampledUintTexture:
            entry.texture.multisampled = binding == Binding::MultisampledUintTexture ? 1 : 0;
            entry.texture.sampleType = WGPUTextureSampleType_Uint;
            entry.texture.viewDimension = WGPUTextureViewDimension_2D;
            break;
        case Binding::LayeredTexture:
            entry.texture.sampleType = WGPUTextureSampleType_Float;
            entry.texture.viewDimension = WGPUTextureViewDimension_2DArray;
            break;
        case Binding::Texture:
        case Binding::Depth:
        case Binding::MultisampledDepth:
            entry.texture.sampleType =
                binding == Binding::Texture ? WGPUTextureSampleType_Float : WGPUTextureSampleType_Depth;
            entry.texture.viewDimension = WGPUTextureViewDimension_2D;
            entry.texture.multisampled = binding == Binding::MultisampledDepth ? 1 : 0;
            break;
    }
    return entry;
}

WGPUBindGroupEntry group_entry(Binding binding, Ref resource) {
    WGPUBindGroupEntry entry{};
    if (binding <= Binding::Write) {
        entry.buffer = from_ref<WGPUBuffer>(resource);
        entry.size = binding == Binding::UniformSlot ? kUniformSlotBytes : WGPU_WHOLE_SIZE;
    } else if (binding == Binding::Sampler) {
        entry.sampler = from_ref<WGPUSampler>(resource);
    } else {
        entry.textureView = from_ref<WGPUTextureView>(resource);
    }
    return entry;
}

/// What another thread needs of a pipeline's description, for as long as it does.
struct Order {
    std::string label, source, entry, fragment;
    std::shared_ptr<WGPUBindGroupLayoutImpl> group;

    Order(std::string_view name, std::string_view wgsl, std::string_view first, std::string_view second, Ref layout)
        : label(name),
          source(wgsl),
          entry(first),
          fragment(second),
          group(from_ref<WGPUBindGroupLayout>(layout), wgpuBindGroupLayoutRelease) {
        wgpuBindGroupLayoutAddRef(group.get());
    }
};

/// What a pipeline is made from, and no longer needs once it is.
struct Ingredients {
    std::unique_ptr<WGPUShaderModuleImpl, decltype(&wgpuShaderModuleRelease)> module{nullptr, wgpuShaderModuleRelease};
    std::unique_ptr<WGPUPipelineLayoutImpl, decltype(&wgpuPipelineLayoutRelease)> layout{nullptr,
                                                                                         wgpuPipelineLayoutRelease};

    Ingredients(WGPUDevice device, const Order& order) {
        WGPUShaderSourceWGSL wgsl{};
        wgsl.chain.sType = WGPUSType_ShaderSourceWGSL;
        wgsl.code = native(order.source);
        const WGPUShaderModuleDescriptor shader{.nextInChain = &wgsl.chain, .label = native(order.label)};
        module.reset(wgpuDeviceCreateShaderModule(device, &shader));

        auto* group = order.group.get();
        WGPUPipelineLayoutDescriptor groups{};
        groups.bindGroupLayoutCount = 1;
        groups.bindGroupLayouts = &group;
        layout.reset(wgpuDeviceCreatePipelineLayout(device, &groups));
    }
};

WGPUDepthStencilState depth_state(const RenderDesc& desc, Format format) {
    const WGPUStencilFaceState untouched{.compare = WGPUCompareFunction_Always,
                                         .failOp = WGPUStencilOperation_Keep,
                                         .depthFailOp = WGPUStencilOperation_Keep,
                                         .passOp = WGPUStencilOperation_Keep};
    const WGPUCompareFunction nearer =
        desc.target.reversed_depth ? WGPUCompareFunction_GreaterEqual : WGPUCompareFunction_LessEqual;
    WGPUDepthStencilState state{};
    state.format = native(format);
    state.depthWriteEnabled = desc.depth_write ? WGPUOptionalBool_True : WGPUOptionalBool_False;
    state.depthCompare = desc.depth_test ? nearer : WGPUCompareFunction_Always;
    state.stencilFront = state.stencilBack = untouched;
    return state;
}

WGPUBlendState blend_state(Blend blend) {
    constexpr WGPUBlendComponent kOver{WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha};
    constexpr WGPUBlendComponent kProduct{WGPUBlendOperation_Add, WGPUBlendFactor_Zero, WGPUBlendFactor_Src};
    constexpr WGPUBlendComponent kLeast{WGPUBlendOperation_Min, WGPUBlendFactor_One, WGPUBlendFactor_One};
    if (blend == Blend::Least) return {.color = kLeast, .alpha = kLeast};
    return {.color = blend == Blend::Multiply ? kProduct : kOver, .alpha = kOver};
}

std::shared_ptr<void> build_kernel(WGPUDevice device, const Order& order) {
    const Ingredients ingredients(device, order);
    WGPUComputePipelineDescriptor pipeline{};
    pipeline.label = native(order.label);
    pipeline.layout = ingredients.layout.get();
    pipeline.compute.module = ingredients.module.get();
    pipeline.compute.entryPoint = native(order.entry);
    return {wgpuDeviceCreateComputePipeline(device, &pipeline), wgpuComputePipelineRelease};
}

/// The text that `desc` views has gone by now.
std::shared_ptr<void> build_painter(WGPUDevice device, const Order& order, const RenderDesc& desc) {
    const Ingredients ingredients(device, order);

    const WGPUBlendState blend = blend_state(desc.blend);
    WGPUColorTargetState color{};
    color.format = native(desc.color_format());
    color.blend = desc.blend == Blend::Replace ? nullptr : &blend;
    color.writeMask = desc.write_mask;

    WGPUFragmentState fragment{};
    fragment.module = ingredients.module.get();
    fragment.entryPoint = native(order.fragment);
    fragment.targetCount = desc.color ? 1 : 0;
    fragment.targets = &color;

    WGPURenderPipelineDescriptor pipeline{};
    pipeline.label = native(order.label);
    pipeline.layout = ingredients.layout.get();
    pipeline.vertex.module = ingredients.module.get();
    pipeline.vertex.entryPoint = native(order.entry);
    pipeline.primitive.topology = desc.lines ? WGPUPrimitiveTopology_LineList : WGPUPrimitiveTopology_TriangleList;
    pipeline.primitive.frontFace = WGPUFrontFace_CCW;
    pipeline.primitive.cullMode = desc.cull_back ? WGPUCullMode_Back : WGPUCullMode_None;
    pipeline.multisample.count = desc.target.samples;
    pipeline.multisample.mask = ~0U;
    pipeline.fragment = order.fragment.empty() ? nullptr : &fragment;

    WGPUDepthStencilState depth{};
    if (const auto format = to_format(desc.target.depth)) {
        depth = depth_state(desc, *format);
        pipeline.depthStencil = &depth;
    }
    return {wgpuDeviceCreateRenderPipeline(device, &pipeline), wgpuRenderPipelineRelease};
}

class NativePipelines final : public Pipelines {
public:
    explicit NativePipelines(NativeContext& context) : context_(context) {}

    Ref create_layout(std::span<const Binding> bindings, bool compute) override;
    Ref create_bind_group(Ref layout, std::span<const Binding> bindings, std::span<const Ref> resources) override;
    Ref create_pipeline(const ComputeDesc& desc) override;
    Ref create_pipeline(const RenderDesc& desc) override;
    void build_pipelines(Need need) override;
    void build_the_rest() override { compiler_.start_the_rest(); }
    [[nodiscard]] bool is_built(Ref pipeline) const override {
        return from_ref<Compiler::Job*>(pipeline)->wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    }
    /// A test uses few of them, and a software GPU takes seconds over the rest.
    [[nodiscard]] bool prefers_first_use() const override {
        return std::getenv("BRAZIER_BUILD_ON_FIRST_USE") != nullptr;
    }

private:
    NativeContext& context_;
    Compiler compiler_;
};

}  // namespace

Ref NativePipelines::create_layout(std::span<const Binding> bindings, bool compute) {
    std::vector<WGPUBindGroupLayoutEntry> entries;
    for (const Binding binding : bindings) {
        WGPUBindGroupLayoutEntry& entry = entries.emplace_back(layout_entry(binding));
        entry.binding = static_cast<std::uint32_t>(entries.size() - 1);
        const WGPUShaderStage drawing =
            WGPUShaderStage_Fragment | (binding == Binding::Write ? WGPUShaderStage_None : WGPUShaderStage_Vertex);
        entry.visibility = compute ? WGPUShaderStage_Compute : drawing;
    }
    WGPUBindGroupLayoutDescriptor desc{};
    desc.entryCount = entries.size();
    desc.entries = entries.data();
    context_.begin_catching();
    return context_.created(Kind::Layout, to_ref(wgpuDeviceCreateBindGroupLayout(context_.device(), &desc)),
                            "a bind group layout");
}

Ref NativePipelines::create_bind_group(Ref layout, std::span<const Binding> bindings, std::span<const Ref> resources) {
    std::vector<WGPUBindGroupEntry> entries;
    for (std::uint32_t number = 0; number < bindings.size(); ++number) {
        entries.emplace_back(group_entry(bindings[number], resources[number])).binding = number;
    }
    WGPUBindGroupDescriptor desc{};
    desc.layout = from_ref<WGPUBindGroupLayout>(layout);
    desc.entryCount = entries.size();
    desc.entries = entries.data();
    context_.begin_catching();
    return context_.created(Kind::BindGroup, to_ref(wgpuDeviceCreateBindGroup(context_.device(), &desc)),
                            "a bind group");
}

Ref NativePipelines::create_pipeline(const ComputeDesc& desc) {
    auto build = [device = context_.device(), order = Order(desc.label, desc.source, desc.entry, {}, desc.layout)] {
        return build_kernel(device, order);
    };
    return to_ref(new Compiler::Job(compiler_.add(std::move(build), desc.need)));
}

Ref NativePipelines::create_pipeline(const RenderDesc& desc) {
    auto build = [device = context_.device(),
                  order = Order(desc.label, desc.source, desc.vertex, desc.fragment, desc.layout),
                  desc] { return build_painter(device, order, desc); };
    return to_ref(new Compiler::Job(compiler_.add(std::move(build), desc.need)));
}

void NativePipelines::build_pipelines(Need need) {
    // The scope catches for all threads.
    context_.begin_catching();
    compiler_.build_urgent();
    if (need == Need::Later) compiler_.build_all();
    context_.throw_any_caught("could not create a pipeline");
}

std::unique_ptr<Pipelines> make_native_pipelines(NativeContext& context) {
    return std::make_unique<NativePipelines>(context);
}

}  // namespace brazier::gpu
