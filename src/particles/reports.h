#pragma once

#include "brazier/world.hpp"
#include "gpu/readback.h"
#include "particles/frame_layout.h"

namespace brazier {

/// Brings particles' events back from the GPU, with no wait. They gather there while a batch is on its way.
class Reports {
public:
    explicit Reports(gpu::Device& device);

    [[nodiscard]] const gpu::Object& buffer() const { return buffer_; }
    /// A pass that may report has been recorded.
    void expect() { expected_ = true; }
    /// Takes what has arrived, and sends for what has gathered. The last frame must have been submitted.
    void exchange();

    [[nodiscard]] std::span<const ParticleEvent> events() const { return events_; }
    [[nodiscard]] std::uint32_t dropped() const { return dropped_; }

private:
    gpu::Device& device_;
    gpu::Object buffer_;
    gpu::Readback readback_;
    std::vector<ReportData> arrived_;  ///< The first holds their count.
    std::vector<ParticleEvent> events_;
    std::uint32_t dropped_ = 0;
    bool expected_ = false;
};

}  // namespace brazier
