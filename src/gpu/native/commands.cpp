#include <wgpu.h>

#include <chrono>
#include <cstring>
#include <utility>

#include "gpu/native/compiler.h"
#include "gpu/native/native_context.h"

namespace brazier::gpu {
namespace {

WGPUCommandEncoder as_encoder(Ref ref) { return from_ref<WGPUCommandEncoder>(ref); }
WGPUBuffer as_buffer(Ref ref) { return from_ref<WGPUBuffer>(ref); }

WGPUTexelCopyTextureInfo corner(const TextureRegion& region, Ref texture) {
    return {.texture = from_ref<WGPUTexture>(texture),
            .mipLevel = region.level,
            .origin = {.x = region.x, .y = region.y, .z = region.layer},
            .aspect = WGPUTextureAspect_All};
}

WGPUExtent3D extent(const TextureRegion& region) {
    return {.width = region.width, .height = region.height, .depthOrArrayLayers = 1};
}

/// Fills `writes` and returns it, or null if the pass is not timed.
template <class Writes>
const Writes* timestamp_writes(const Timestamps& timestamps, Writes& writes) {
    if (timestamps.queries == nullptr) return nullptr;
    writes.querySet = from_ref<WGPUQuerySet>(timestamps.queries);
    writes.beginningOfPassWriteIndex = timestamps.first;
    writes.endOfPassWriteIndex = timestamps.first + 1;
    return &writes;
}

class NativeCommands final : public Commands {
public:
    explicit NativeCommands(NativeContext& context) : context_(context) {}

    void write_buffer(Ref buffer, std::uint64_t offset, std::span<const std::byte> bytes) override;
    void write_texture(const TextureRegion& region, std::span<const std::byte> bytes) override;
    void submit(Ref encoder) override;
    void clear_buffer(Ref encoder, Ref buffer, std::uint64_t bytes) override;
    void copy_buffer(Ref encoder, Ref from, Ref to, std::uint64_t to_offset, std::uint64_t bytes) override;
    void copy_texture(Ref encoder, const TextureRegion& from, Ref to) override;
    void copy_texture_to_buffer(Ref encoder, const TextureRegion& from, Ref to, std::uint32_t row_bytes) override;
    void resolve_timestamps(Ref encoder, Ref queries, std::uint32_t count, Ref to) override;
    void begin_compute(Ref encoder, std::string_view label, const Timestamps& timestamps) override;
    void begin_render(Ref encoder, const RenderPassDesc& desc, const Timestamps& timestamps) override;
    void use(const Program& program) override;
    void dispatch(std::uint32_t x, std::uint32_t y) override;
    void dispatch_indirect(Ref arguments) override;
    void draw(std::uint32_t vertices, std::uint32_t instances, std::uint32_t first_instance) override;
    void set_viewport(const Viewport& viewport) override;
    void set_indices(Ref indices, IndexSize size) override;
    void draw_indirect(Ref arguments, std::uint64_t offset, bool indexed) override;
    void end_pass() override;
    void map(Ref buffer, std::uint64_t bytes, MapRequest& request) override;
    bool read_and_unmap(Ref buffer, std::span<std::byte> bytes) override;
    void poll() override;
    void wait() override;
    void run(TimedWork& work) override;
    [[nodiscard]] double nanoseconds_per_timestamp() const override;

private:
    NativeContext& context_;
    WGPUComputePassEncoder compute_pass_ = nullptr;
    WGPURenderPassEncoder render_pass_ = nullptr;
};

}  // namespace

void NativeCommands::write_buffer(Ref buffer, std::uint64_t offset, std::span<const std::byte> bytes) {
    wgpuQueueWriteBuffer(context_.queue(), as_buffer(buffer), offset, bytes.data(), bytes.size());
}

void NativeCommands::write_texture(const TextureRegion& region, std::span<const std::byte> bytes) {
    const WGPUTexelCopyTextureInfo destination = corner(region, region.texture);
    const WGPUTexelCopyBufferLayout rows{.offset = 0,
                                         .bytesPerRow = static_cast<std::uint32_t>(bytes.size() / region.height),
                                         .rowsPerImage = region.height};
    const WGPUExtent3D size = extent(region);
    wgpuQueueWriteTexture(context_.queue(), &destination, bytes.data(), bytes.size(), &rows, &size);
}

void NativeCommands::submit(Ref encoder) {
    // Submitting an invalid command buffer aborts the process, whatever callback is set.
    context_.begin_catching();
    const Owned<WGPUCommandBuffer> commands(wgpuCommandEncoderFinish(as_encoder(encoder), nullptr),
                                            wgpuCommandBufferRelease);
    context_.throw_any_caught("WebGPU refused a command");
    auto* const handle = commands.get();
    wgpuQueueSubmit(context_.queue(), 1, &handle);
}

void NativeCommands::clear_buffer(Ref encoder, Ref buffer, std::uint64_t bytes) {
    wgpuCommandEncoderClearBuffer(as_encoder(encoder), as_buffer(buffer), 0, bytes);
}

void NativeCommands::copy_buffer(Ref encoder, Ref from, Ref to, std::uint64_t to_offset, std::uint64_t bytes) {
    wgpuCommandEncoderCopyBufferToBuffer(as_encoder(encoder), as_buffer(from), 0, as_buffer(to), to_offset, bytes);
}

void NativeCommands::copy_texture(Ref encoder, const TextureRegion& from, Ref to) {
    const WGPUTexelCopyTextureInfo source = corner(from, from.texture);
    const WGPUTexelCopyTextureInfo destination = corner(from, to);
    const WGPUExtent3D size = extent(from);
    wgpuCommandEncoderCopyTextureToTexture(as_encoder(encoder), &source, &destination, &size);
}

void NativeCommands::copy_texture_to_buffer(Ref encoder, const TextureRegion& from, Ref to, std::uint32_t row_bytes) {
    const WGPUTexelCopyTextureInfo source = corner(from, from.texture);
    const WGPUTexelCopyBufferInfo destination{
        .layout = {.offset = 0, .bytesPerRow = row_bytes, .rowsPerImage = from.height}, .buffer = as_buffer(to)};
    const WGPUExtent3D size = extent(from);
    wgpuCommandEncoderCopyTextureToBuffer(as_encoder(encoder), &source, &destination, &size);
}

void NativeCommands::resolve_timestamps(Ref encoder, Ref queries, std::uint32_t count, Ref to) {
    wgpuCommandEncoderResolveQuerySet(as_encoder(encoder), from_ref<WGPUQuerySet>(queries), 0, count, as_buffer(to), 0);
}

void NativeCommands::begin_compute(Ref encoder, std::string_view label, const Timestamps& timestamps) {
    WGPUComputePassTimestampWrites writes{};
    WGPUComputePassDescriptor pass{};
    pass.label = native(label);
    pass.timestampWrites = timestamp_writes(timestamps, writes);
    compute_pass_ = wgpuCommandEncoderBeginComputePass(as_encoder(encoder), &pass);
}

void NativeCommands::begin_render(Ref encoder, const RenderPassDesc& desc, const Timestamps& timestamps) {
    WGPURenderPassColorAttachment color{};
    color.view = from_ref<WGPUTextureView>(desc.color);
    color.depthSlice = WGPU_DEPTH_SLICE_UNDEFINED;
    color.resolveTarget = from_ref<WGPUTextureView>(desc.resolve);
    color.loadOp = desc.clear_color ? WGPULoadOp_Clear : WGPULoadOp_Load;
    color.storeOp = WGPUStoreOp_Store;

    WGPURenderPassDepthStencilAttachment depth{};
    depth.view = from_ref<WGPUTextureView>(desc.depth);
    depth.stencilReadOnly = 1;
    if (desc.clear_depth || desc.writes_depth) {
        depth.depthLoadOp = desc.clear_depth ? WGPULoadOp_Clear : WGPULoadOp_Load;
        depth.depthStoreOp = WGPUStoreOp_Store;
        depth.depthClearValue = desc.clear_depth.value_or(0);
    } else {
        depth.depthReadOnly = 1;
    }

    WGPURenderPassTimestampWrites writes{};
    WGPURenderPassDescriptor pass{};
    pass.label = native(desc.label);
    pass.colorAttachmentCount = desc.color != nullptr ? 1 : 0;
    pass.colorAttachments = &color;
    pass.depthStencilAttachment = desc.depth != nullptr ? &depth : nullptr;
    pass.timestampWrites = timestamp_writes(timestamps, writes);
    render_pass_ = wgpuCommandEncoderBeginRenderPass(as_encoder(encoder), &pass);

    if (desc.viewport) set_viewport(*desc.viewport);
}

void NativeCommands::set_viewport(const Viewport& viewport) {
    const auto [x, y, width, height] = viewport;
    wgpuRenderPassEncoderSetViewport(render_pass_, static_cast<float>(x), static_cast<float>(y),
                                     static_cast<float>(width), static_cast<float>(height), 0, 1);
    wgpuRenderPassEncoderSetScissorRect(render_pass_, x, y, width, height);
}

void NativeCommands::use(const Program& program) {
    void* pipeline = from_ref<Compiler::Job*>(program.pipeline)->get().get();
    auto* group = from_ref<WGPUBindGroup>(program.bind_group);
    const std::array offsets = {program.slot.value_or(0) * kUniformSlotBytes,
                                program.second_slot.value_or(0) * kUniformSlotBytes};
    const std::size_t slots = (program.slot ? 1 : 0) + (program.second_slot ? 1 : 0);
    if (compute_pass_ != nullptr) {
        wgpuComputePassEncoderSetPipeline(compute_pass_, static_cast<WGPUComputePipeline>(pipeline));
        wgpuComputePassEncoderSetBindGroup(compute_pass_, 0, group, slots, offsets.data());
    } else {
        wgpuRenderPassEncoderSetPipeline(render_pass_, static_cast<WGPURenderPipeline>(pipeline));
        wgpuRenderPassEncoderSetBindGroup(render_pass_, 0, group, slots, offsets.data());
    }
}

void NativeCommands::dispatch(std::uint32_t x, std::uint32_t y) {
    wgpuComputePassEncoderDispatchWorkgroups(compute_pass_, x, y, 1);
}

void NativeCommands::dispatch_indirect(Ref arguments) {
    wgpuComputePassEncoderDispatchWorkgroupsIndirect(compute_pass_, as_buffer(arguments), 0);
}

void NativeCommands::draw(std::uint32_t vertices, std::uint32_t instances, std::uint32_t first_instance) {
    wgpuRenderPassEncoderDraw(render_pass_, vertices, instances, 0, first_instance);
}

void NativeCommands::set_indices(Ref indices, IndexSize size) {
    const WGPUIndexFormat format = size == IndexSize::Short ? WGPUIndexFormat_Uint16 : WGPUIndexFormat_Uint32;
    wgpuRenderPassEncoderSetIndexBuffer(render_pass_, as_buffer(indices), format, 0, WGPU_WHOLE_SIZE);
}

void NativeCommands::draw_indirect(Ref arguments, std::uint64_t offset, bool indexed) {
    (indexed ? wgpuRenderPassEncoderDrawIndexedIndirect : wgpuRenderPassEncoderDrawIndirect)(
        render_pass_, as_buffer(arguments), offset);
}

void NativeCommands::end_pass() {
    if (compute_pass_ != nullptr) {
        wgpuComputePassEncoderEnd(compute_pass_);
        wgpuComputePassEncoderRelease(std::exchange(compute_pass_, nullptr));
    } else {
        wgpuRenderPassEncoderEnd(render_pass_);
        wgpuRenderPassEncoderRelease(std::exchange(render_pass_, nullptr));
    }
}

void NativeCommands::map(Ref buffer, std::uint64_t bytes, MapRequest& request) {
    WGPUBufferMapCallbackInfo callback{};
    callback.mode = WGPUCallbackMode_AllowSpontaneous;
    callback.userdata1 = &request;
    callback.callback = [](WGPUMapAsyncStatus status, WGPUStringView, void* pending, void*) {
        static_cast<MapRequest*>(pending)->answer(status == WGPUMapAsyncStatus_Success);
    };
    wgpuBufferMapAsync(as_buffer(buffer), WGPUMapMode_Read, 0, bytes, callback);
}

bool NativeCommands::read_and_unmap(Ref buffer, std::span<std::byte> bytes) {
    if (!context_.probe()) return false;  // A loss unmaps it, and to ask for its bytes would then abort.
    if (!bytes.empty())
        std::memcpy(bytes.data(), wgpuBufferGetConstMappedRange(as_buffer(buffer), 0, bytes.size()), bytes.size());
    wgpuBufferUnmap(as_buffer(buffer));
    return true;
}

void NativeCommands::poll() { wgpuDevicePoll(context_.device(), 0, nullptr); }

void NativeCommands::wait() { wgpuDevicePoll(context_.device(), 1, nullptr); }

void NativeCommands::run(TimedWork& work) {
    wait();
    for (std::chrono::duration<double> taken{}; work.submit_next(taken.count());) {
        const auto began = std::chrono::steady_clock::now();
        wait();
        taken = std::chrono::steady_clock::now() - began;
    }
}

double NativeCommands::nanoseconds_per_timestamp() const { return wgpuQueueGetTimestampPeriod(context_.queue()); }

std::unique_ptr<Commands> make_native_commands(NativeContext& context) {
    return std::make_unique<NativeCommands>(context);
}

}  // namespace brazier::gpu
