#pragma once

#include "gpu/encoder.h"
#include "gpu/readback.h"

namespace brazier {

/// Fetches what only the GPU knows about a frame, some frames later and with no wait.
class Meter {
public:
    struct Reading {
        std::optional<std::uint32_t> particles;
        std::optional<double> gpu_ms;
    };

    explicit Meter(gpu::Device& device);

    /// Where the passes of the frame's next view write their times.
    gpu::Timestamps time_view();
    /// For a view that had nothing to draw.
    void skip_view() { viewed_ = true; }
    /// Sends for the frame's figures, once its views have been submitted. The number of particles is the second word of
    /// `counts`.
    void close_frame(const gpu::Object& counts);
    /// Closes the frame and waits for its figures.
    void wait(const gpu::Object& counts);

    [[nodiscard]] const Reading& reading() const { return reading_; }

private:
    void collect();

    gpu::Device& device_;
    gpu::Object queries_, times_;
    gpu::Readback readback_;
    bool viewed_ = false;
    std::uint32_t views_ = 0, views_sent_ = 0;
    Reading reading_;
};

}  // namespace brazier
