#include "gpu/native/native_context.h"

#include <algorithm>
#include <thread>

#include "gpu/native/scope_lock.h"

namespace brazier::gpu {

void check_device(WGPUDevice device) {
    if (device == nullptr) fail(ErrorCode::BadArgument, "the device is null");
}

Backend make_backend(WGPUDevice device) {
    check_device(device);
    auto owned = std::make_unique<NativeContext>(device);
    NativeContext& context = *owned;
    return {.context = std::move(owned),
            .resources = make_native_resources(context),
            .pipelines = make_native_pipelines(context),
            .commands = make_native_commands(context)};
}

NativeContext::NativeContext(WGPUDevice device)
    : scope_lock_(scope_lock_of(device)),
      device_(device, wgpuDeviceRelease),
      queue_(wgpuDeviceGetQueue(device), wgpuQueueRelease) {
    wgpuDeviceAddRef(device);
}

Limits NativeContext::limits() const {
    WGPULimits limits{};
    wgpuDeviceGetLimits(device(), &limits);
    return {.storage_bytes = std::min(limits.maxStorageBufferBindingSize, limits.maxBufferSize) / 256 * 256,
            .texture_size = limits.maxTextureDimension2D,
            .timestamps = wgpuDeviceHasFeature(device(), WGPUFeatureName_TimestampQuery) != 0};
}

void NativeContext::begin_catching() {
    scope_lock_->lock();
    wgpuDevicePushErrorScope(device(), WGPUErrorFilter_OutOfMemory);
    wgpuDevicePushErrorScope(device(), WGPUErrorFilter_Validation);
}

std::optional<Complaint> NativeContext::end_catching() {
    const std::scoped_lock held(std::adopt_lock, *scope_lock_);
    std::optional<Complaint> error;
    // wgpu-native calls back before the pop returns.
    WGPUPopErrorScopeCallbackInfo callback{};
    callback.mode = WGPUCallbackMode_AllowSpontaneous;
    callback.userdata1 = &error;
    callback.callback = [](WGPUPopErrorScopeStatus, WGPUErrorType type, WGPUStringView message, void* result, void*) {
        if (type != WGPUErrorType_NoError) static_cast<std::optional<Complaint>*>(result)->emplace(type, message);
    };
    wgpuDevicePopErrorScope(device(), callback);
    wgpuDevicePopErrorScope(device(), callback);
    return error;
}

Ref NativeContext::created(Kind kind, Ref object, std::string_view label) {
    try {
        throw_any_caught("could not create ", label);
    } catch (...) {
        release(kind, object);
        throw;
    }
    return object;
}

bool NativeContext::probe() {
    // Another world may hold the lock for a second, as it builds pipelines. No frame waits for that.
    const std::unique_lock held(*scope_lock_, std::try_to_lock);
    return held ? probe_in_turn() : !lost_;
}

bool NativeContext::probe_now() {
    const std::scoped_lock held(*scope_lock_);
    return probe_in_turn();
}

bool NativeContext::probe_in_turn() {
    // A scope of the host's, on another thread, may take one probe's error. Only a loss hides them all.
    constexpr int kTries = 64;
    for (int tries = 0; tries < kTries && !lost_; ++tries) {
        if (refuses_a_mistake()) return true;
        std::this_thread::yield();
    }
    lost_ = true;
    return false;
}

bool NativeContext::refuses_a_mistake() const {
    // Only the device's owner is told of a loss. But a device that works refuses this sampler for its own fault.
    WGPUSamplerDescriptor impossible{};
    impossible.lodMinClamp = -1;
    wgpuDevicePushErrorScope(device(), WGPUErrorFilter_Validation);
    wgpuSamplerRelease(wgpuDeviceCreateSampler(device(), &impossible));
    // Each frame asks, so this keeps no copy of the message.
    WGPUPopErrorScopeCallbackInfo callback{};
    callback.mode = WGPUCallbackMode_AllowSpontaneous;
    bool refused = false;
    callback.userdata1 = &refused;
    callback.callback = [](WGPUPopErrorScopeStatus, WGPUErrorType type, WGPUStringView message, void* result, void*) {
        *static_cast<bool*>(result) =
            type != WGPUErrorType_NoError && view_of(message).find("lost") == std::string_view::npos;
    };
    wgpuDevicePopErrorScope(device(), callback);
    return refused;
}

}  // namespace brazier::gpu
