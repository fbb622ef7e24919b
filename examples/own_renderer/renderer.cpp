#include "renderer.h"

#include <wgpu.h>

#include <stdexcept>

#include "scene_wgsl.h"

namespace {

constexpr WGPUTextureFormat kColor = WGPUTextureFormat_RGBA8UnormSrgb, kDepth = WGPUTextureFormat_Depth32Float;
constexpr WGPUExtent3D kSize{Renderer::kSide, Renderer::kSide, 1};

WGPUStringView text(const char* letters) { return {letters, WGPU_STRLEN}; }

/// wgpu-native answers a request before it returns.
template <class Callback, class Object>
Callback answer_into(Object** object) {
    Callback info{};
    info.mode = WGPUCallbackMode_AllowSpontaneous;
    info.userdata1 = static_cast<void*>(object);
    info.callback = [](auto, Object* made, WGPUStringView, void* place, void*) {
        *static_cast<Object**>(place) = made;
    };
    return info;
}

}  // namespace

Renderer::Renderer()
    : device_(connect()),
      queue_(keep(wgpuDeviceGetQueue(device_), wgpuQueueRelease)),
      color_(make_target(kColor, WGPUTextureUsage_CopySrc)),
      color_view_(keep(wgpuTextureCreateView(color_, nullptr), wgpuTextureViewRelease)),
      // Brazier reads depth as a texture, for soft particles and for its compute rasteriser.
      depth_view_(keep(wgpuTextureCreateView(make_target(kDepth, WGPUTextureUsage_TextureBinding), nullptr),
                       wgpuTextureViewRelease)),
      camera_(make_buffer(2 * sizeof(Matrix), WGPUBufferUsage_Uniform)) {
    make_pipelines();
}

WGPUDevice Renderer::connect() {
    WGPUInstance instance = keep(wgpuCreateInstance(nullptr), wgpuInstanceRelease);
    WGPUAdapter adapter = nullptr;
    wgpuInstanceRequestAdapter(instance, nullptr, answer_into<WGPURequestAdapterCallbackInfo>(&adapter));
    if (adapter == nullptr) throw std::runtime_error("no GPU was found");
    WGPUDevice device = nullptr;
    wgpuAdapterRequestDevice(keep(adapter, wgpuAdapterRelease), nullptr,
                             answer_into<WGPURequestDeviceCallbackInfo>(&device));
    if (device == nullptr) throw std::runtime_error("the GPU gave no device");
    return keep(device, wgpuDeviceRelease);
}

WGPUTexture Renderer::make_target(WGPUTextureFormat format, WGPUTextureUsage usage) {
    WGPUTextureDescriptor desc{};
    desc.usage = WGPUTextureUsage_RenderAttachment | usage;
    desc.dimension = WGPUTextureDimension_2D;
    desc.size = kSize;
    desc.format = format;
    desc.mipLevelCount = desc.sampleCount = 1;
    return keep(wgpuDeviceCreateTexture(device_, &desc), wgpuTextureRelease);
}

WGPUBuffer Renderer::make_buffer(std::uint64_t bytes, WGPUBufferUsage usage) {
    const WGPUBufferDescriptor desc{nullptr, {}, WGPUBufferUsage_CopyDst | usage, bytes, 0};
    return keep(wgpuDeviceCreateBuffer(device_, &desc), wgpuBufferRelease);
}

void Renderer::make_pipelines() {
    const WGPUShaderSourceWGSL source{{nullptr, WGPUSType_ShaderSourceWGSL}, text(kSceneWgsl)};
    const WGPUShaderModuleDescriptor shader{&source.chain, {}};
    WGPUShaderModule module = keep(wgpuDeviceCreateShaderModule(device_, &shader), wgpuShaderModuleRelease);

    WGPUBindGroupLayoutEntry slot{};
    slot.visibility = WGPUShaderStage_Vertex;
    slot.buffer.type = WGPUBufferBindingType_Uniform;
    const WGPUBindGroupLayoutDescriptor slots{nullptr, {}, 1, &slot};
    WGPUBindGroupLayout group = keep(wgpuDeviceCreateBindGroupLayout(device_, &slots), wgpuBindGroupLayoutRelease);
    const WGPUBindGroupEntry entry{nullptr, 0, camera_, 0, WGPU_WHOLE_SIZE, nullptr, nullptr};
    const WGPUBindGroupDescriptor entries{nullptr, {}, group, 1, &entry};
    bindings_ = keep(wgpuDeviceCreateBindGroup(device_, &entries), wgpuBindGroupRelease);
    const WGPUPipelineLayoutDescriptor groups{nullptr, {}, 1, &group};
    WGPUPipelineLayout layout = keep(wgpuDeviceCreatePipelineLayout(device_, &groups), wgpuPipelineLayoutRelease);

    const auto make = [&](const char* vertex, const char* fragment, WGPUOptionalBool writes_depth) {
        const WGPUBlendComponent over{WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha};
        const WGPUBlendState blend{over, over};
        const WGPUColorTargetState target{nullptr, kColor, &blend, WGPUColorWriteMask_All};
        const WGPUFragmentState shading{nullptr, module, text(fragment), 0, nullptr, 1, &target};
        WGPUDepthStencilState depth{};
        depth.format = kDepth;
        depth.depthWriteEnabled = writes_depth;
        depth.depthCompare = WGPUCompareFunction_Less;
        WGPURenderPipelineDescriptor desc{};
        desc.layout = layout;
        desc.vertex.module = module;
        desc.vertex.entryPoint = text(vertex);
        desc.primitive.topology = WGPUPrimitiveTopology_TriangleStrip;
        desc.depthStencil = &depth;
        desc.multisample = {nullptr, 1, ~0U, 0};
        desc.fragment = &shading;
        return keep(wgpuDeviceCreateRenderPipeline(device_, &desc), wgpuRenderPipelineRelease);
    };
    wall_ = make("wall", "stone", WGPUOptionalBool_True);
    glass_ = make("glass", "tint", WGPUOptionalBool_False);
}

void Renderer::set_camera(const Matrix& view, const Matrix& projection) const {
    const std::array both = {view, projection};
    wgpuQueueWriteBuffer(queue_, camera_, 0, both.data(), sizeof both);
}

WGPUCommandEncoder Renderer::begin_frame() const { return wgpuDeviceCreateCommandEncoder(device_, nullptr); }

void Renderer::draw(WGPUCommandEncoder encoder, WGPURenderPipeline pipeline, WGPULoadOp load) const {
    const WGPURenderPassColorAttachment color{nullptr,           color_view_, WGPU_DEPTH_SLICE_UNDEFINED, nullptr, load,
                                              WGPUStoreOp_Store, {0, 0, 0, 1}};
    WGPURenderPassDepthStencilAttachment depth{};
    depth.view = depth_view_;
    depth.depthLoadOp = load;
    depth.depthStoreOp = WGPUStoreOp_Store;
    depth.depthClearValue = 1;
    const WGPURenderPassDescriptor desc{nullptr, {}, 1, &color, &depth, nullptr, nullptr};
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(encoder, &desc);
    wgpuRenderPassEncoderSetPipeline(pass, pipeline);
    wgpuRenderPassEncoderSetBindGroup(pass, 0, bindings_, 0, nullptr);
    wgpuRenderPassEncoderDraw(pass, 4, 1, 0, 0);
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
}

void Renderer::submit(WGPUCommandEncoder encoder) const {
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, nullptr);
    wgpuQueueSubmit(queue_, 1, &commands);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
}

std::vector<std::uint8_t> Renderer::read_pixels() {
    constexpr std::size_t kBytes = std::size_t{4} * kSide * kSide;
    WGPUBuffer buffer = make_buffer(kBytes, WGPUBufferUsage_MapRead);
    const WGPUTexelCopyTextureInfo from{color_, 0, {}, WGPUTextureAspect_All};
    const WGPUTexelCopyBufferInfo to{{0, 4 * kSide, kSide}, buffer};
    WGPUCommandEncoder encoder = begin_frame();
    wgpuCommandEncoderCopyTextureToBuffer(encoder, &from, &to, &kSize);
    submit(encoder);

    WGPUBufferMapCallbackInfo unheard{};
    unheard.mode = WGPUCallbackMode_AllowSpontaneous;
    unheard.callback = [](WGPUMapAsyncStatus, WGPUStringView, void*, void*) {};
    wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, kBytes, unheard);
    wgpuDevicePoll(device_, 1, nullptr);
    const auto* bytes = static_cast<const std::uint8_t*>(wgpuBufferGetConstMappedRange(buffer, 0, kBytes));
    return {bytes, bytes + kBytes};
}
