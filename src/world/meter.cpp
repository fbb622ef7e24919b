#include "world/meter.h"

namespace brazier {
namespace {

constexpr std::uint32_t kMostViews = 64;

struct Figures {
    std::array<std::uint32_t, 2> counts;
    std::array<std::array<std::uint64_t, 2>, kMostViews> times;
};

}  // namespace

Meter::Meter(gpu::Device& device) : device_(device), readback_(device, "statistics", sizeof(Figures)) {
    if (!device.limits().timestamps) return;
    queries_ = device.timestamps(2 * kMostViews);
    times_ = device.buffer("timestamps", sizeof(Figures::times), gpu::Usage::Timestamps);
}

gpu::Timestamps Meter::time_view() {
    viewed_ = true;
    if (views_ == kMostViews) return {};
    const std::uint32_t view = views_++;
    return {.queries = queries_.ref(), .begin = 2 * view, .end = (2 * view) + 1};
}

void Meter::close_frame(const gpu::Object& counts) {
    collect();
    const std::uint32_t views = std::exchange(views_, 0);
    if (!std::exchange(viewed_, false) || !readback_.idle()) return;

    const bool timed = queries_.ref() != nullptr;
    if (views == 0) {
        reading_ = {.particles = 0, .gpu_ms = timed ? std::optional(0.0) : std::nullopt};
        return;
    }
    gpu::Encoder encoder(device_);
    encoder.copy(counts, readback_.buffer(), sizeof(Figures::counts));
    if (timed) {
        encoder.resolve(queries_, 2 * views, times_);
        encoder.copy(times_, readback_.buffer(), times_.bytes(), sizeof(Figures::counts));
    }
    encoder.submit();
    readback_.request();
    views_sent_ = views;
}

void Meter::wait(const gpu::Object& counts) {
    device_.backend().wait();
    close_frame(counts);
    device_.backend().wait();
    collect();
}

void Meter::collect() {
    Figures figures{};
    if (readback_.idle() || !readback_.try_read(std::as_writable_bytes(std::span(&figures, 1)))) return;
    reading_.particles = figures.counts[1];
    if (queries_.ref() == nullptr) return;
    std::uint64_t elapsed = 0;
    for (const auto& [begin, end] : std::span(figures.times).first(views_sent_))
        elapsed += end > begin ? end - begin : 0;
    reading_.gpu_ms = static_cast<double>(elapsed) * device_.backend().nanoseconds_per_timestamp() / 1e6;
}

}  // namespace brazier
