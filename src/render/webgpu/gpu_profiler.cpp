#include "render/webgpu/gpu_profiler.h"

#include <algorithm>

namespace brazier {
namespace {

constexpr std::uint32_t kMaxPasses = gpu::PassClock::kMaxPasses;
constexpr std::size_t kWatchedBytes = 48;

struct Figures {
    std::array<std::array<std::uint32_t, kWatchedBytes / 4>, GpuProfiler::kTallies> words;
    std::array<std::array<std::uint64_t, 2>, kMaxPasses> times;
};

}  // namespace

GpuProfiler::GpuProfiler(gpu::Device& device) : device_(device), readback_(device, "statistics", sizeof(Figures)) {
    if (!device.limits().timestamps) return;
    queries_ = device.timestamps(2 * kMaxPasses);
    times_ = device.buffer("timestamps", sizeof(Figures::times), gpu::Usage::Timestamps);
    // So that no frame allocates.
    device.clock().labels.reserve(kMaxPasses);
    sent_passes_.reserve(kMaxPasses);
    reading_.passes.reserve(kMaxPasses);
    device.clock().queries = queries_.ref();
}

bool GpuProfiler::watch(Tally tally, const gpu::Object& buffer, std::uint32_t word) {
    open_.words[tally] = word;
    return std::exchange(open_.buffers[tally], &buffer) == nullptr;
}

void GpuProfiler::close_frame() {
    collect();
    const Frame frame = std::exchange(open_, {});
    std::vector<std::string_view>& passes = device_.clock().labels;
    const bool reported = std::exchange(viewed_, false) && readback_.idle();
    if (reported) sent_passes_ = passes;
    passes.clear();
    if (!reported) return;

    gpu::Encoder encoder(device_);
    for (std::size_t tally = 0; tally < kTallies; ++tally) {
        if (frame.buffers[tally] != nullptr)
            encoder.copy(*frame.buffers[tally], readback_.buffer(), kWatchedBytes, kWatchedBytes * tally);
    }
    if (!sent_passes_.empty()) {
        encoder.resolve(queries_, static_cast<std::uint32_t>(2 * sent_passes_.size()), times_);
        encoder.copy(times_, readback_.buffer(), times_.bytes(), sizeof(Figures::words));
    }
    encoder.submit();
    readback_.request();
    sent_ = frame;
}

void GpuProfiler::wait() {
    device_.commands().wait();
    close_frame();
    device_.commands().wait();
    collect();
}

void GpuProfiler::collect() {
    Figures figures{};
    if (!readback_.try_read(std::as_writable_bytes(std::span(&figures, 1)))) return;
    for (std::size_t tally = 0; tally < kTallies; ++tally)
        reading_.tallies[tally] = sent_.buffers[tally] != nullptr ? figures.words[tally][sent_.words[tally]] : 0;
    if (queries_.ref() == nullptr) return;
    double total = 0;
    reading_.passes.clear();
    for (std::size_t pass = 0; pass < sent_passes_.size(); ++pass) {
        const auto [begin, end] = figures.times[pass];
        const double ms =
            static_cast<double>(end > begin ? end - begin : 0) * device_.commands().nanoseconds_per_timestamp() / 1e6;
        auto report = std::ranges::find(reading_.passes, sent_passes_[pass], &PassTime::label);
        if (report == reading_.passes.end()) report = reading_.passes.insert(report, {.label = sent_passes_[pass]});
        report->ms += ms;
        total += ms;
    }
    reading_.gpu_ms = total;
}

}  // namespace brazier
