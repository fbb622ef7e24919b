#pragma once

#include "gpu/device.h"

namespace brazier {

/// The state of simulated particles, which only the GPU holds.
class PoolBuffer {
public:
    explicit PoolBuffer(gpu::Device& device);

    /// Takes the memory now, and changes buffers at the next `flush`. Throws OverLimit or OutOfMemory.
    void grow(std::uint32_t cells);
    /// Moves the contents into the larger buffer, if one waits.
    void flush();

    [[nodiscard]] const gpu::Object& buffer() const { return buffer_; }

private:
    gpu::Device& device_;
    gpu::Object buffer_, larger_;  ///< The second waits, since work on the first may not have been submitted yet.
};

}  // namespace brazier
