#include "render/webgpu/particles/event_readback.h"

#include <algorithm>
#include <bit>

#include "gpu/encoder.h"

namespace brazier {

EventReadback::EventReadback(gpu::Device& device)
    : device_(device),
      buffer_(device.buffer("events", (kMaxEvents + 1) * sizeof(EventData), gpu::Usage::Storage)),
      readback_(device, "events", buffer_.bytes()),
      arrived_(kMaxEvents + 1) {}

std::uint32_t EventReadback::exchange(std::vector<ParticleEvent>& events) {
    std::uint32_t dropped = 0;
    if (!readback_.idle() && readback_.try_read(std::as_writable_bytes(std::span(arrived_)))) {
        const auto count = std::bit_cast<std::uint32_t>(arrived_[0].position.x);
        dropped = count - std::min(count, kMaxEvents);
        for (const EventData& report : std::span(arrived_).subspan(1, count - dropped)) {
            events.push_back({.kind = static_cast<ParticleEvent::Kind>(report.moment),
                              .play = {report.play},
                              .emitter = report.emitter,
                              .id = report.key,
                              .time = to_seconds(report.clock),
                              .position = to_public(report.position),
                              .velocity = to_public(report.velocity),
                              .normal = to_public(report.normal)});
        }
        std::ranges::sort(events, {}, [](const ParticleEvent& event) {
            return std::tuple(event.play.id, event.time, event.id, event.kind != ParticleEvent::Kind::Birth,
                              event.kind == ParticleEvent::Kind::Death);
        });
    }
    if (!readback_.idle() || !std::exchange(expected_, false)) return dropped;
    gpu::Encoder encoder(device_);
    encoder.copy(buffer_, readback_.buffer(), buffer_.bytes());
    encoder.clear(buffer_, sizeof(EventData));
    encoder.submit();
    readback_.request();
    return dropped;
}

}  // namespace brazier
