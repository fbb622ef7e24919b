#include <algorithm>

#include "core/text.h"
#include "gpu/native/native_backend.h"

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

}  // namespace

void check_device(WGPUDevice device) {
    if (device == nullptr) fail(ErrorCode::BadArgument, "the device is null");
}

std::unique_ptr<Backend> make_backend(WGPUDevice device) {
    check_device(device);
    return std::make_unique<NativeBackend>(device);
}

NativeBackend::NativeBackend(WGPUDevice device) : device_(device), queue_(wgpuDeviceGetQueue(device)) {
    wgpuDeviceAddRef(device_);
}

NativeBackend::~NativeBackend() {
    compiler_.reset();
    wgpuQueueRelease(queue_);
    wgpuDeviceRelease(device_);
}

Limits NativeBackend::limits() const {
    WGPULimits limits{};
    wgpuDeviceGetLimits(device_, &limits);
    return {.storage_bytes = std::min(limits.maxStorageBufferBindingSize, limits.maxBufferSize) / 256 * 256,
            .texture_size = limits.maxTextureDimension2D,
            .timestamps = wgpuDeviceHasFeature(device_, WGPUFeatureName_TimestampQuery) != 0};
}

void NativeBackend::begin_catching() {
    wgpuDevicePushErrorScope(device_, WGPUErrorFilter_OutOfMemory);
    wgpuDevicePushErrorScope(device_, WGPUErrorFilter_Validation);
}

std::optional<Complaint> NativeBackend::end_catching() {
    std::optional<Complaint> error;
    // wgpu-native calls back before the pop returns.
    WGPUPopErrorScopeCallbackInfo callback{};
    callback.mode = WGPUCallbackMode_AllowSpontaneous;
    callback.userdata1 = &error;
    callback.callback = [](WGPUPopErrorScopeStatus, WGPUErrorType type, WGPUStringView message, void* result, void*) {
        if (type != WGPUErrorType_NoError) static_cast<std::optional<Complaint>*>(result)->emplace(type, message);
    };
    wgpuDevicePopErrorScope(device_, callback);
    wgpuDevicePopErrorScope(device_, callback);
    return error;
}

Ref NativeBackend::created(Kind kind, Ref object, std::string_view label) {
    try {
        throw_any_caught("could not create ", label);
    } catch (const Error&) {
        release(kind, object);
        throw;
    }
    return object;
}

bool NativeBackend::probe() {
    // Only the device's owner is told of a loss. But a device that works refuses this sampler for its own fault.
    WGPUSamplerDescriptor impossible{};
    impossible.lodMinClamp = -1;
    wgpuDevicePushErrorScope(device_, WGPUErrorFilter_Validation);
    wgpuSamplerRelease(wgpuDeviceCreateSampler(device_, &impossible));
    // Each frame asks, so this keeps no copy of the message.
    WGPUPopErrorScopeCallbackInfo callback{};
    callback.mode = WGPUCallbackMode_AllowSpontaneous;
    callback.userdata1 = &lost_;
    callback.callback = [](WGPUPopErrorScopeStatus, WGPUErrorType type, WGPUStringView message, void* lost, void*) {
        if (type == WGPUErrorType_NoError || view_of(message).find("lost") != std::string_view::npos)
            *static_cast<bool*>(lost) = true;
    };
    wgpuDevicePopErrorScope(device_, callback);
    return !lost_;
}

Ref NativeBackend::create_buffer(std::string_view label, std::uint64_t bytes, Usage usage) {
    WGPUBufferDescriptor desc{};
    desc.label = native(label);
    desc.usage = usage_flags(usage);
    desc.size = bytes;
    begin_catching();
    return created(Kind::Buffer, to_ref(wgpuDeviceCreateBuffer(device_, &desc)), label);
}

Ref NativeBackend::create_texture(const TextureDesc& desc) {
    const WGPUTextureFormat srgb = WGPUTextureFormat_RGBA8UnormSrgb;
    WGPUTextureDescriptor texture{};
    texture.label = native(desc.label);
    texture.usage =
        WGPUTextureUsage_TextureBinding | (desc.target ? WGPUTextureUsage_RenderAttachment : WGPUTextureUsage_CopyDst);
    if (desc.samples == 1) texture.usage |= WGPUTextureUsage_CopySrc;
    texture.dimension = WGPUTextureDimension_2D;
    texture.size = {.width = desc.width, .height = desc.height, .depthOrArrayLayers = 1};
    texture.format = native(desc.format);
    texture.mipLevelCount = desc.levels;
    texture.sampleCount = desc.samples;
    texture.viewFormatCount = desc.srgb_view ? 1 : 0;
    texture.viewFormats = &srgb;
    begin_catching();
    return created(Kind::Texture, to_ref(wgpuDeviceCreateTexture(device_, &texture)), desc.label);
}

Ref NativeBackend::create_view(Ref texture, Format format) {
    WGPUTextureViewDescriptor desc{};
    desc.format = native(format);
    desc.dimension = WGPUTextureViewDimension_2D;
    desc.mipLevelCount = WGPU_MIP_LEVEL_COUNT_UNDEFINED;
    desc.arrayLayerCount = 1;
    desc.aspect = WGPUTextureAspect_All;
    begin_catching();
    return created(Kind::TextureView, to_ref(wgpuTextureCreateView(from_ref<WGPUTexture>(texture), &desc)),
                   "a texture view");
}

Ref NativeBackend::create_sampler(bool for_shadows) {
    WGPUSamplerDescriptor desc{};
    desc.addressModeU = desc.addressModeV = desc.addressModeW = WGPUAddressMode_ClampToEdge;
    desc.magFilter = desc.minFilter = WGPUFilterMode_Linear;
    desc.mipmapFilter = WGPUMipmapFilterMode_Linear;
    desc.lodMaxClamp = 32;
    desc.maxAnisotropy = 1;
    if (for_shadows) desc.compare = WGPUCompareFunction_LessEqual;
    begin_catching();
    return created(Kind::Sampler, to_ref(wgpuDeviceCreateSampler(device_, &desc)), "a sampler");
}

Ref NativeBackend::create_timestamps(std::uint32_t count) {
    WGPUQuerySetDescriptor desc{};
    desc.type = WGPUQueryType_Timestamp;
    desc.count = count;
    begin_catching();
    return created(Kind::Timestamps, to_ref(wgpuDeviceCreateQuerySet(device_, &desc)), "timestamp queries");
}

Ref NativeBackend::create_encoder() { return to_ref(wgpuDeviceCreateCommandEncoder(device_, nullptr)); }

Ref NativeBackend::share_view(Ref view) {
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

}  // namespace brazier::gpu
