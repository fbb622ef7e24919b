#include "render/webgpu/particles/event_readback.h"

#include <algorithm>
#include <bit>

namespace brazier {
namespace {

/// One for each frame that a readback takes, so that each update has a whole batch.
constexpr std::size_t kEventBatches = 4;

}  // namespace

EventReadback::EventReadback(gpu::Device& device)
    : device_(device),
      buffer_(device.buffer("events", (kMaxEvents + 1) * sizeof(EventData), gpu::Usage::Storage)),
      arrived_(kMaxEvents + 1) {
    batches_.reserve(kEventBatches);
    while (batches_.size() < kEventBatches) batches_.push_back({.readback = {device, "events", buffer_.bytes()}});
}

void EventReadback::submit(gpu::Encoder& encoder) {
    if (!can_send()) {
        encoder.submit();
        return;
    }
    Batch& batch = batches_[(oldest_ + on_their_way_) % batches_.size()];
    encoder.copy(buffer_, batch.readback.buffer(), buffer_.bytes());
    encoder.clear(buffer_, sizeof(EventData));
    encoder.submit();
    batch.readback.request();
    batch.since = std::exchange(gathering_since_, std::nullopt).value_or(0);
    ++on_their_way_;
}

void EventReadback::deliver(ParticleEvents& events) {
    while (on_their_way_ > 0) {
        gpu::Readback& readback = batches_[oldest_].readback;
        if (readback.idle()) readback.request();  // The last request failed.
        if (!readback.try_read(std::as_writable_bytes(std::span(arrived_)))) break;
        unpack(events.inbox());
        oldest_ = (oldest_ + 1) % batches_.size();
        events.note_pending(--on_their_way_ > 0 ? batches_[oldest_].since : gathering_since_);
    }
    if (can_send()) {
        gpu::Encoder encoder(device_);
        submit(encoder);
    }
}

void EventReadback::unpack(Inbox<ParticleEvent>& inbox) {
    const auto count = std::bit_cast<std::uint32_t>(arrived_[0].position.x);
    const std::span reports = std::span(arrived_).subspan(1, std::min(count, kMaxEvents));
    inbox.count_dropped(count - reports.size());
    std::ranges::sort(reports, {}, [](const EventData& report) {
        const auto kind = static_cast<ParticleEvent::Kind>(report.moment);
        return std::tuple(report.play, report.clock, report.key, kind != ParticleEvent::Kind::Birth,
                          kind == ParticleEvent::Kind::Death);
    });
    for (const EventData& report : reports) {
        inbox.add({.kind = static_cast<ParticleEvent::Kind>(report.moment),
                   .play = {report.play},
                   .emitter = report.emitter,
                   .id = report.key,
                   .time = to_seconds(report.clock),
                   .position = to_public(report.position),
                   .velocity = to_public(report.velocity),
                   .normal = to_public(report.normal)});
    }
}

}  // namespace brazier
