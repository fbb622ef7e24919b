#pragma once

#include "gpu/readback.h"
#include "render/renderer.h"

namespace brazier {

/// The buffer of overload.wgsl. It is read back only now and then, since each reading costs a submit.
class OverloadTally {
public:
    explicit OverloadTally(gpu::Device& device);

    /// For a pass that is being recorded, and may write to it.
    [[nodiscard]] const gpu::Object& use() const {
        used_ = true;
        return buffer_;
    }
    /// A view has been drawn, with that or without.
    void note_view() { viewed_ = true; }
    /// The last frame has been submitted.
    void begin_frame();
    /// Waits for the GPU, and brings the reading up to date.
    void wait();

    [[nodiscard]] const Overload& reading() const { return reading_; }

private:
    void request();
    void collect();

    gpu::Device& device_;
    gpu::Object buffer_;
    gpu::Readback readback_;
    Overload reading_;
    std::uint32_t frames_ = 0;
    mutable bool used_ = false;
    bool viewed_ = false;
};

}  // namespace brazier
