#pragma once

#include "gpu/device.h"

namespace brazier::gpu {

/// A buffer that the CPU reads. Copy into it only from our own encoders: a mapped buffer in a
/// submit of the host's would abort the process.
class Readback {
public:
    Readback(Device& device, std::string_view label, std::uint64_t bytes)
        : device_(&device), buffer_(device.buffer(label, bytes, Usage::Readback)) {}

    [[nodiscard]] const Object& buffer() const { return buffer_; }
    /// Whether it may be copied into.
    [[nodiscard]] bool idle() const { return request_->state == MapState::Idle; }

    /// Call after submitting the copy.
    void request();
    /// Copies a buffer's first bytes and clears them, in a submit of its own, and then requests. It must be idle.
    void drain(const Object& source, std::uint64_t bytes);
    /// Fills `bytes` and becomes idle if requested data has arrived. Never waits.
    bool try_read(std::span<std::byte> bytes);
    /// Requests, waits and reads.
    void read_now(std::span<std::byte> bytes);

private:
    Device* device_;
    Object buffer_;
    std::shared_ptr<MapRequest> request_ = std::make_shared<MapRequest>();
};

}  // namespace brazier::gpu
