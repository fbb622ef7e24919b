#pragma once

#include "render/cpu/instance_groups.h"
#include "render/cpu/view_volume.h"
#include "runtime/frame.h"

namespace brazier::cpu {

/// Lists the instances that a view sees. It finds them by the runtime's tree, so those out of view cost next to
/// nothing.
class SceneryLister {
public:
    /// Culls, and puts the instances in order.
    void gather(const ListView& view, const ViewVolume& volume, const Frame& frame);
    /// The host's splits, and the depths of transparent instances, so that no command reaches across those either.
    [[nodiscard]] std::span<const float> splits() const { return splits_; }
    /// Gives a list that has its commands the instances and the batches. Valid until the next `gather`.
    void finish(const Frame& frame, DrawList& list);

    /// How many the latest view saw.
    [[nodiscard]] std::uint32_t seen() const { return static_cast<std::uint32_t>(seen_.size()); }

private:
    /// A bit for each of 64 slots.
    struct Marks {
        std::uint64_t found = 0;
        std::uint64_t wholly = 0;  ///< It is in view wherever its tween takes it.
    };

    struct Blended {
        float depth = 0;
        std::uint32_t number = 0;  ///< In `seen_`.
    };

    void take(const Instances::Shown& shown, bool needs_test, const ViewVolume& volume, float coarseness);
    [[nodiscard]] Color linear_tint(vec4 tint) const;
    void arrange();
    void choose_splits(std::span<const float> given);
    /// One for each of the key's materials that is as transparent as `batch` is.
    void add_batches(ListBatch batch, const GroupKey& key, const CellBuffer& heap);
    void add_transparent_batches(std::span<const DrawCommand> commands, const CellBuffer& heap);

    std::vector<float> linear_;  ///< For each 255th of a tint.
    std::vector<std::uint32_t> queue_;
    std::vector<Marks> marks_;
    InstanceGroups groups_;
    std::vector<ListInstance> seen_;       ///< In the order of their slots.
    std::vector<std::uint32_t> group_of_;  ///< For each of those.
    std::vector<Blended> blended_;         ///< From the farthest, once arranged.
    std::vector<float> host_splits_;       ///< From the farthest.
    std::vector<float> splits_;
    std::vector<ListInstance> arranged_;
    std::span<const ListInstance> instances_;
    std::vector<ListBatch> batches_;
};

}  // namespace brazier::cpu
