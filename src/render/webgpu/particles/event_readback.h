#pragma once

#include <optional>
#include <vector>

#include "gpu/encoder.h"
#include "gpu/readback.h"
#include "render/webgpu/particles/particle_layout.h"
#include "runtime/effects/particle_events.h"

namespace brazier {

/// Brings particles' events back from the GPU in batches, with no wait. While too many batches are on their way, events
/// gather there.
class EventReadback {
public:
    explicit EventReadback(gpu::Device& device);

    [[nodiscard]] const gpu::Object& buffer() const { return buffer_; }
    /// A pass has been recorded that may report events from after `since`.
    void expect(Ticks since) { gathering_since_ = gathering_since_.value_or(since); }
    /// Submits an encoder of our own, and with it sends for what has gathered. All earlier passes have been submitted.
    void submit(gpu::Encoder& encoder);
    /// Hands over the batches that have arrived, and sends for what has gathered. All passes have been submitted.
    void deliver(ParticleEvents& events);

private:
    struct Batch {
        gpu::Readback readback;
        Ticks since = 0;
    };

    [[nodiscard]] bool can_send() const { return gathering_since_ && on_their_way_ < batches_.size(); }
    void unpack(Inbox<ParticleEvent>& inbox);

    gpu::Device& device_;
    gpu::Object buffer_;
    std::vector<Batch> batches_;  ///< A ring.
    std::size_t oldest_ = 0, on_their_way_ = 0;
    std::vector<EventData> arrived_;  ///< The first holds their count.
    std::optional<Ticks> gathering_since_;
};

}  // namespace brazier
