#pragma once

#include <memory>
#include <optional>

#include "runtime/scenery/baked_clip.h"

namespace brazier {

/// One clip's part in a pose.
struct ClipShare {
    const BakedClip* clip = nullptr;
    float phase = 0;  ///< From 0 to 1.
    float share = 0;  ///< Zero for an entry that is not used.
};

/// From the latest. The shares add up to one, or are all zero for an instance that plays nothing.
using ClipBlend = std::array<ClipShare, kMaxBlendedClips>;

/// A model's rig, its skin in the geometry buffer, and those of its clips that have been played.
class LoadedRig {
public:
    /// `skin` is null for a rig with no clips. `geometry` must outlive it.
    LoadedRig(Rig rig, const PackedSkin* skin, Heap& geometry);
    LoadedRig(const LoadedRig&) = delete;
    LoadedRig& operator=(const LoadedRig&) = delete;
    LoadedRig(LoadedRig&&) = delete;
    LoadedRig& operator=(LoadedRig&&) = delete;
    ~LoadedRig() = default;

    [[nodiscard]] const Rig& data() const { return rig_; }
    /// These two throw BadArgument for a name that it lacks.
    const BakedClip& clip(std::string_view name);
    [[nodiscard]] std::uint32_t node(std::string_view name) const;
    /// The pose at rest, as a clip. The rig must have others.
    const BakedClip& rest();

    /// Of its SkinCells.
    [[nodiscard]] Address skin() const { return skin_.address(); }
    /// As PlaybackRecord::morphs.
    [[nodiscard]] std::uint32_t morphs() const { return 4 * morph_table_.address(); }

    /// From a node's space to the model's, by the clips' own keys.
    [[nodiscard]] mat4 node_matrix(std::uint32_t node, const ClipBlend& blend) const;
    /// Twins of `posed_mesh` and `posed_vertex` in posing.wgsl.
    [[nodiscard]] Aabb box(const ClipBlend& blend) const;
    [[nodiscard]] std::vector<vec3> positions(const ClipBlend& blend) const;

private:
    const BakedClip& bake(const Rig::Clip& clip, std::unique_ptr<BakedClip>& baked);
    /// Calls `visit(frame, stride, share)` for each baked frame that has a part in a pose.
    template <class Visit>
    static void for_each_frame(const ClipBlend& blend, Visit visit);
    [[nodiscard]] vec3 position_in(Address frame, std::uint32_t stride, std::uint32_t vertex) const;

    Heap& geometry_;
    Rig rig_;
    Rig::Clip no_channels_;
    ClipSampler at_rest_;
    SkinShape shape_;
    std::uint32_t vertices_ = 0;
    Block skin_, morphs_, morph_table_;
    std::vector<std::unique_ptr<BakedClip>> baked_;  ///< By clip, and last the pose at rest.
};

}  // namespace brazier
