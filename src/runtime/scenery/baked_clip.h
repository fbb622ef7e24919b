#pragma once

#include "mesh/clip_sampler.h"
#include "runtime/scenery/packed_skin.h"

namespace brazier {

/// A clip as frames in the geometry buffer, between which each vertex moves in a straight line. There is a frame at
/// each key, two at a jump, and more wherever a vertex would stray. records.h has their layout.
class BakedClip {
public:
    /// Two neighbouring frames, and how much of the second there is.
    struct Between {
        Address first = 0;
        float share = 0;
    };

    /// The rig, the clip and the buffer must outlive it. Throws OverLimit.
    BakedClip(const Rig& rig, const Rig::Clip& clip, const SkinShape& shape, Heap& geometry);

    [[nodiscard]] const ClipSampler& sampler() const { return sampler_; }
    [[nodiscard]] Address address() const { return block_.address(); }
    /// At least two.
    [[nodiscard]] std::uint32_t frames() const { return frames_; }
    /// Cells from one frame to the next.
    [[nodiscard]] std::uint32_t stride() const { return stride_; }
    /// Holds the model in every frame.
    [[nodiscard]] const Aabb& bounds() const { return bounds_; }
    /// `phase` runs from 0 to 1. Twin of `frames_at` in posing.wgsl.
    [[nodiscard]] Between at(float phase) const;

private:
    const Heap& geometry_;
    ClipSampler sampler_;
    Block block_;
    std::uint32_t frames_ = 0, stride_;
    Aabb bounds_;
};

}  // namespace brazier
