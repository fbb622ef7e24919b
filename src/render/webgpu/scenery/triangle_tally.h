#pragma once

#include "gpu/readback.h"

namespace brazier {

/// How many triangles of dense meshes a view draws, which only the GPU knows. The cull adds them up in the header of
/// its spans. That is read back only now and then, since each reading costs a submit.
class TriangleTally {
public:
    explicit TriangleTally(gpu::Device& device);

    void note_view() { ++views_; }
    /// The last frame has been submitted. It may clear the header.
    void begin_frame(const gpu::Object& spans);

    /// The mean of some recent views, or zero before the first reading.
    [[nodiscard]] float reading() const { return reading_; }

private:
    gpu::Readback readback_;
    std::uint32_t frames_ = 0;
    std::uint32_t views_ = 0, sent_views_ = 0;  ///< That the header has counted, and the readback.
    float reading_ = 0;
};

}  // namespace brazier
