#pragma once

#include "brazier/world.hpp"
#include "gpu/readback.h"
#include "render/webgpu/particles/particle_layout.h"

namespace brazier {

/// Brings particles' events back from the GPU, with no wait. They gather there while a batch is on its way.
class EventReadback {
public:
    explicit EventReadback(gpu::Device& device);

    [[nodiscard]] const gpu::Object& buffer() const { return buffer_; }
    /// A pass that may report has been recorded.
    void expect() { expected_ = true; }
    /// Adds what has arrived to `events`, and sends for what has gathered. Returns how many did not fit. The last frame
    /// must have been submitted.
    std::uint32_t exchange(std::vector<ParticleEvent>& events);

private:
    gpu::Device& device_;
    gpu::Object buffer_;
    gpu::Readback readback_;
    std::vector<EventData> arrived_;  ///< The first holds their count.
    bool expected_ = false;
};

}  // namespace brazier
