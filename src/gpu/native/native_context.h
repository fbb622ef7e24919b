// The back end over webgpu.h and wgpu-native.
#pragma once

#include <mutex>
#include <optional>

#include "core/faults.h"
#include "core/text.h"
#include "gpu/backend.h"
#include "gpu/native/convert.h"

namespace brazier::gpu {

/// A reference to the host's device, and the error scopes through which its refusals become exceptions.
class NativeContext final : public Context {
public:
    explicit NativeContext(WGPUDevice device);

    [[nodiscard]] Limits limits() const override;
    bool probe() override;

    /// Errors from here until `throw_any_caught` are ours to throw, and do not reach the host's callback. Nothing
    /// between the two may throw, since other worlds on the device wait meanwhile.
    void begin_catching();
    /// Throws DeviceLost, or an Error with `doing` before its cause.
    template <class... Parts>
    void throw_any_caught(const Parts&... doing) {
        const auto error = end_catching();
        if (!error) return;
        if (!probe_now()) throw DeviceLost();
        fail(error->code, doing..., ": ", error->message);
    }
    /// Ends catching, and returns `object` or releases it and throws.
    Ref created(Kind kind, Ref object, std::string_view label);

    [[nodiscard]] WGPUDevice device() const { return device_.get(); }
    [[nodiscard]] WGPUQueue queue() const { return queue_.get(); }

private:
    [[nodiscard]] std::optional<Complaint> end_catching();
    /// Unlike `probe`, it waits its turn.
    bool probe_now();
    bool probe_in_turn();
    [[nodiscard]] bool refuses_a_mistake() const;

    std::shared_ptr<std::mutex> scope_lock_;
    Owned<WGPUDevice> device_;
    Owned<WGPUQueue> queue_;
};

std::unique_ptr<Resources> make_native_resources(NativeContext& context);
std::unique_ptr<Pipelines> make_native_pipelines(NativeContext& context);
std::unique_ptr<Commands> make_native_commands(NativeContext& context);

}  // namespace brazier::gpu
