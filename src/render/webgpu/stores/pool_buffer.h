#pragma once

#include <optional>

#include "gpu/device.h"

namespace brazier {

/// The state of simulated particles, which only the GPU holds. What one buffer cannot hold overflows into a texture:
/// a kernel may bind only a few buffers, but a texture may have many layers.
class PoolBuffer {
public:
    explicit PoolBuffer(gpu::Device& device);

    /// Keeps the cells that still fit. It grows at the next `flush`, but takes the memory now. Shrink it only between
    /// frames. Throws OverLimit or OutOfMemory.
    void resize(std::uint32_t cells);
    /// Moves the contents into the new memory, if any waits.
    void flush();

    [[nodiscard]] const gpu::Object& buffer() const { return buffer_; }
    [[nodiscard]] bool overflows() const { return overflow_.has_value(); }
    /// A view, while it overflows.
    [[nodiscard]] const gpu::Object& overflow() const { return overflow_.value().view; }

private:
    gpu::Device& device_;
    gpu::Object buffer_;
    std::optional<gpu::Texture> overflow_;
    // These wait, since work on those above may not have been submitted yet.
    gpu::Object next_buffer_;
    std::optional<gpu::Texture> next_overflow_;
};

}  // namespace brazier
