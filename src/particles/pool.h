#pragma once

#include "gpu/allocator.h"
#include "gpu/device.h"

namespace brazier {

/// The GPU's own memory for simulated particles. All of it can be worked out again from their births.
class Pool final : public gpu::Allocator {
public:
    explicit Pool(gpu::Device& device);

    /// Makes the buffer hold all that has been handed out, and keeps its contents.
    void flush();
    /// Makes the buffer anew, and empty, on the device as it now is.
    void rebuild();

    [[nodiscard]] const gpu::Object& buffer() const { return buffer_; }
    /// Changes when the buffer is replaced.
    [[nodiscard]] std::uint32_t generation() const { return generation_; }

private:
    void make_room(std::uint64_t end) override;

    gpu::Device& device_;
    std::uint64_t max_bytes_;
    std::uint64_t bytes_ = 0;
    gpu::Object buffer_, larger_;  ///< The second waits for a flush, since work on the first may not be submitted yet.
    std::uint32_t generation_ = 0;
};

}  // namespace brazier
