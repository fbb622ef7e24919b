#include "gpu/native/compiler.h"
#include "gpu/native/native_context.h"

namespace brazier::gpu {
namespace {

WGPUBufferUsage usage_flags(Usage usage) {
    const WGPUBufferUsage copies = WGPUBufferUsage_CopyDst | WGPUBufferUsage_CopySrc;
    switch (usage) {
        case Usage::Uniform: return copies | WGPUBufferUsage_Uniform;
        case Usage::Storage: return copies | WGPUBufferUsage_Storage;
        case Usage::Indirect:
            return copies | WGPUBufferUsage_Storage | WGPUBufferUsage_Uniform | WGPUBufferUsage_Indirect;
        case Usage::Index: return copies | WGPUBufferUsage_Storage | WGPUBufferUsage_Index;
        case Usage::Timestamps: return copies | WGPUBufferUsage_QueryResolve;
        case Usage::Readback: break;
    }
    return WGPUBufferUsage_CopyDst | WGPUBufferUsage_MapRead;
}

class NativeResources final : public Resources {
public:
    explicit NativeResources(NativeContext& context) : context_(context) {}

    Ref create_buffer(std::string_view label, std::uint64_t bytes, Usage usage) override;
    Ref create_texture(const TextureDesc& desc) override;
    Ref create_view(Ref texture, Format format, bool layered) override;
    Ref create_sampler() override;
    Ref create_timestamps(std::uint32_t count) override;
    Ref create_encoder() override;
    Ref share_view(Ref view) override;

private:
    NativeContext& context_;
};

}  // namespace

Ref NativeResources::create_buffer(std::string_view label, std::uint64_t bytes, Usage usage) {
    WGPUBufferDescriptor desc{};
    desc.label = native(label);
    desc.usage = usage_flags(usage);
    desc.size = bytes;
    context_.begin_catching();
    return context_.created(Kind::Buffer, to_ref(wgpuDeviceCreateBuffer(context_.device(), &desc)), label);
}

Ref NativeResources::create_texture(const TextureDesc& desc) {
    const WGPUTextureFormat srgb = WGPUTextureFormat_RGBA8UnormSrgb;
    WGPUTextureDescriptor texture{};
    texture.label = native(desc.label);
    texture.usage =
        WGPUTextureUsage_TextureBinding | (desc.target ? WGPUTextureUsage_RenderAttachment : WGPUTextureUsage_CopyDst);
    if (desc.storage) texture.usage |= WGPUTextureUsage_StorageBinding;
    if (desc.samples == 1) texture.usage |= WGPUTextureUsage_CopySrc;
    texture.dimension = WGPUTextureDimension_2D;
    texture.size = {.width = desc.width, .height = desc.height, .depthOrArrayLayers = desc.layers};
    texture.format = native(desc.format);
    texture.mipLevelCount = desc.levels;
    texture.sampleCount = desc.samples;
    texture.viewFormatCount = desc.srgb_view ? 1 : 0;
    texture.viewFormats = &srgb;
    context_.begin_catching();
    return context_.created(Kind::Texture, to_ref(wgpuDeviceCreateTexture(context_.device(), &texture)), desc.label);
}

Ref NativeResources::create_view(Ref texture, Format format, bool layered) {
    WGPUTextureViewDescriptor desc{};
    desc.format = native(format);
    desc.dimension = layered ? WGPUTextureViewDimension_2DArray : WGPUTextureViewDimension_2D;
    desc.mipLevelCount = WGPU_MIP_LEVEL_COUNT_UNDEFINED;
    desc.arrayLayerCount = WGPU_ARRAY_LAYER_COUNT_UNDEFINED;
    desc.aspect = WGPUTextureAspect_All;
    context_.begin_catching();
    return context_.created(Kind::TextureView, to_ref(wgpuTextureCreateView(from_ref<WGPUTexture>(texture), &desc)),
                            "a texture view");
}

Ref NativeResources::create_sampler() {
    WGPUSamplerDescriptor desc{};
    desc.addressModeU = desc.addressModeV = desc.addressModeW = WGPUAddressMode_ClampToEdge;
    desc.magFilter = desc.minFilter = WGPUFilterMode_Linear;
    desc.mipmapFilter = WGPUMipmapFilterMode_Linear;
    desc.lodMaxClamp = 32;
    desc.maxAnisotropy = 1;
    context_.begin_catching();
    return context_.created(Kind::Sampler, to_ref(wgpuDeviceCreateSampler(context_.device(), &desc)), "a sampler");
}

Ref NativeResources::create_timestamps(std::uint32_t count) {
    WGPUQuerySetDescriptor desc{};
    desc.type = WGPUQueryType_Timestamp;
    desc.count = count;
    context_.begin_catching();
    return context_.created(Kind::Timestamps, to_ref(wgpuDeviceCreateQuerySet(context_.device(), &desc)),
                            "timestamp queries");
}

Ref NativeResources::create_encoder() { return to_ref(wgpuDeviceCreateCommandEncoder(context_.device(), nullptr)); }

Ref NativeResources::share_view(Ref view) {
    wgpuTextureViewAddRef(from_ref<WGPUTextureView>(view));
    return view;
}

void release(Kind kind, Ref object) {
    switch (kind) {
        case Kind::Buffer: wgpuBufferRelease(from_ref<WGPUBuffer>(object)); break;
        case Kind::Texture: wgpuTextureRelease(from_ref<WGPUTexture>(object)); break;
        case Kind::TextureView: wgpuTextureViewRelease(from_ref<WGPUTextureView>(object)); break;
        case Kind::Sampler: wgpuSamplerRelease(from_ref<WGPUSampler>(object)); break;
        case Kind::Layout: wgpuBindGroupLayoutRelease(from_ref<WGPUBindGroupLayout>(object)); break;
        case Kind::BindGroup: wgpuBindGroupRelease(from_ref<WGPUBindGroup>(object)); break;
        case Kind::ComputePipeline:
        case Kind::RenderPipeline: delete from_ref<Compiler::Job*>(object); break;
        case Kind::Timestamps: wgpuQuerySetRelease(from_ref<WGPUQuerySet>(object)); break;
        case Kind::Encoder: wgpuCommandEncoderRelease(from_ref<WGPUCommandEncoder>(object)); break;
    }
}

std::unique_ptr<Resources> make_native_resources(NativeContext& context) {
    return std::make_unique<NativeResources>(context);
}

}  // namespace brazier::gpu
