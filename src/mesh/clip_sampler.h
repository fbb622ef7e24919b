#pragma once

#include <array>
#include <span>

#include "brazier/clips.hpp"
#include "brazier/rig.hpp"
#include "core/affine.h"

namespace brazier {

/// The name and length of each clip of a checked rig.
std::vector<ClipInfo> describe_clips(const Rig& rig);

/// Evaluates one clip of a checked rig at any time, as glTF says. Both must outlive it.
class ClipSampler {
public:
    ClipSampler(const Rig& rig, const Rig::Clip& clip);

    /// Seconds.
    [[nodiscard]] float duration() const { return duration_; }
    /// From a node's space to its parent's.
    [[nodiscard]] mat4 local(std::uint32_t node, float time) const;
    /// From a node's space to the model's.
    [[nodiscard]] mat4 global(std::uint32_t node, float time) const;
    /// Of one morph target, above its weight at rest.
    [[nodiscard]] float added_weight(std::uint32_t node, std::size_t target, float time) const;

private:
    const Rig& rig_;
    std::vector<std::array<const Rig::Channel*, 4>> channels_;  ///< By node and property. Null for what rests.
    float duration_;
};

}  // namespace brazier
