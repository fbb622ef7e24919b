#pragma once

#include "gpu/encoder.h"
#include "gpu/readback.h"

namespace brazier {

/// Fetches what only the GPU knows about a frame, some frames later and with no wait.
class GpuProfiler {
public:
    enum Tally : std::uint8_t { kParticles, kParticleLights, kInstancesDrawn, kFullClusters, kTallies };

    struct PassTime {
        std::string_view label;
        double ms = 0;
    };

    struct Reading {
        std::array<std::optional<std::uint32_t>, kTallies> tallies;
        std::optional<double> gpu_ms;
        std::vector<PassTime> passes;
    };

    explicit GpuProfiler(gpu::Device& device);

    /// A view has been drawn, even if it had nothing in it.
    void note_view() { viewed_ = true; }
    /// The frame's tally will be in a word of `buffer`, among the first 12. Returns whether it is new to the frame.
    bool watch(Tally tally, const gpu::Object& buffer, std::uint32_t word);
    /// Sends for the frame's figures, once its views have been submitted.
    void close_frame();
    /// Closes the frame and waits for its figures.
    void wait();

    [[nodiscard]] const Reading& reading() const { return reading_; }

private:
    struct Frame {
        std::array<const gpu::Object*, kTallies> buffers{};
        std::array<std::uint32_t, kTallies> words{};
    };

    void collect();

    gpu::Device& device_;
    gpu::Object queries_, times_;
    gpu::Readback readback_;
    bool viewed_ = false;
    Frame open_, sent_;
    std::vector<std::string_view> sent_passes_;
    Reading reading_;
};

}  // namespace brazier
