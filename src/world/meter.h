#pragma once

#include "gpu/encoder.h"
#include "gpu/readback.h"

namespace brazier {

/// Fetches what only the GPU knows about a frame, some frames later and with no wait.
class Meter {
public:
    enum Tally : std::uint8_t { kParticles, kParticleLights, kInstancesDrawn, kFullClusters, kTallies };

    struct Reading {
        std::array<std::optional<std::uint32_t>, kTallies> tallies;
        std::optional<double> gpu_ms;
    };

    explicit Meter(gpu::Device& device);

    /// A view has been drawn, even if it had nothing in it.
    void note_view() { viewed_ = true; }
    /// Where the next run of passes writes its times.
    gpu::Timestamps time_passes();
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
        std::uint32_t runs = 0;
    };

    void collect();

    gpu::Device& device_;
    gpu::Object queries_, times_;
    gpu::Readback readback_;
    bool viewed_ = false;
    Frame open_, sent_;
    Reading reading_;
};

}  // namespace brazier
