#pragma once

#include "brazier/draw_list.hpp"
#include "gpu/device.h"

namespace brazier {

/// The GPU's copy of draw lists' records. Writes take effect before any command of the same submit, so those of one
/// frame never share a place.
class RecordBuffer {
public:
    explicit RecordBuffer(gpu::Device& device) : device_(device) {}

    /// The last frame has been submitted.
    void begin_frame();
    /// Uploads at most `max_records`, and returns the number of the first. It may replace the buffer.
    std::uint32_t append(std::span<const DrawRecord> records);

    [[nodiscard]] std::uint32_t max_records() const;
    [[nodiscard]] const gpu::Object& buffer() const { return buffer_; }

private:
    gpu::Device& device_;
    gpu::Object buffer_;
    std::uint64_t used_ = 0;  ///< Bytes.
};

}  // namespace brazier
