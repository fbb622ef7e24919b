#include "world/meter.h"

namespace brazier {
namespace {

/// Simulation, two for lights, scenery and effects, for each view.
constexpr std::uint32_t kMostRuns = 5 * gpu::kViewSlots;
constexpr std::size_t kTallyBytes = 48;

struct Figures {
    std::array<std::array<std::uint32_t, kTallyBytes / 4>, Meter::kTallies> words;
    std::array<std::array<std::uint64_t, 2>, kMostRuns> times;
};

}  // namespace

Meter::Meter(gpu::Device& device) : device_(device), readback_(device, "statistics", sizeof(Figures)) {
    if (!device.limits().timestamps) return;
    queries_ = device.timestamps(2 * kMostRuns);
    times_ = device.buffer("timestamps", sizeof(Figures::times), gpu::Usage::Timestamps);
}

gpu::Timestamps Meter::time_passes() {
    if (open_.runs == kMostRuns || queries_.ref() == nullptr) return {};
    const std::uint32_t run = open_.runs++;
    return {.queries = queries_.ref(), .begin = 2 * run, .end = (2 * run) + 1};
}

bool Meter::watch(Tally tally, const gpu::Object& buffer, std::uint32_t word) {
    open_.words[tally] = word;
    return std::exchange(open_.buffers[tally], &buffer) == nullptr;
}

void Meter::close_frame() {
    collect();
    const Frame frame = std::exchange(open_, {});
    if (!std::exchange(viewed_, false) || !readback_.idle()) return;

    gpu::Encoder encoder(device_);
    for (std::size_t tally = 0; tally < kTallies; ++tally) {
        if (frame.buffers[tally] != nullptr)
            encoder.copy(*frame.buffers[tally], readback_.buffer(), kTallyBytes, kTallyBytes * tally);
    }
    if (frame.runs > 0) {
        encoder.resolve(queries_, 2 * frame.runs, times_);
        encoder.copy(times_, readback_.buffer(), times_.bytes(), sizeof(Figures::words));
    }
    encoder.submit();
    readback_.request();
    sent_ = frame;
}

void Meter::wait() {
    device_.backend().wait();
    close_frame();
    device_.backend().wait();
    collect();
}

void Meter::collect() {
    Figures figures{};
    if (readback_.idle() || !readback_.try_read(std::as_writable_bytes(std::span(&figures, 1)))) return;
    for (std::size_t tally = 0; tally < kTallies; ++tally)
        reading_.tallies[tally] = sent_.buffers[tally] != nullptr ? figures.words[tally][sent_.words[tally]] : 0;
    if (queries_.ref() == nullptr) return;
    std::uint64_t elapsed = 0;
    for (const auto& [begin, end] : std::span(figures.times).first(sent_.runs))
        elapsed += end > begin ? end - begin : 0;
    reading_.gpu_ms = static_cast<double>(elapsed) * device_.backend().nanoseconds_per_timestamp() / 1e6;
}

}  // namespace brazier
