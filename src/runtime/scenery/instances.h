#pragma once

#include "brazier/scenery.hpp"
#include "core/inbox.h"
#include "runtime/scenery/batches.h"
#include "runtime/scenery/motions.h"
#include "runtime/scenery/playbacks.h"

namespace brazier {

/// Every instance: its record, its batch, its tweens, its clips and its box for picking. Only a call that
/// names one, or the end of its tween or clip, does any work on it. Arguments have been checked, and ids are live.
class Instances {
public:
    /// An InstanceChange with its handles looked up. Null pointers change nothing.
    struct Change {
        const std::shared_ptr<LoadedMesh>* mesh = nullptr;
        const std::shared_ptr<LoadedMaterial>* material = nullptr;  ///< To null for the mesh's own.
        std::array<std::optional<vec4>, kChannels> channels{};
        std::optional<std::uint32_t> layers{};
        std::optional<std::uint64_t> user_id{};
        std::optional<bool> visible{};
    };

    /// An instance as it is now.
    struct Shown {
        const LoadedMesh* mesh = nullptr;
        const LoadedMaterial* material = nullptr;  ///< Null for the mesh's own.
        Channels channels{};
        Instance instance;
        std::uint64_t user_id = 0;
    };

    /// `plain` is for instances that have no other material.
    Instances(Backing& backing, Heap& heap, const LoadedMaterial& plain);

    static std::uint32_t max_on(const Capacity& capacity);
    /// Throws OverLimit.
    void reserve(std::uint64_t count);
    /// Gives back the room of all but this many, or those that there are. Records may move.
    void shrink(std::uint32_t count);
    /// `change` gives everything.
    std::uint64_t add(const Change& change);
    void remove(std::uint64_t id);
    void clear();
    /// Ahead of changes to these, whose ids may be stale.
    void prefetch(std::span<const Instance> instances) const;
    /// Call before each series of `set`s, or of `tween`s with the same tracks.
    void begin_edit() { motions_.begin_edit(); }
    void set(std::uint64_t id, const Change& change);
    /// The tracks take over from the values that it has at `time`.
    void tween(std::uint64_t id, const Tracks& tracks, Ticks time);
    void stop_tweens(std::uint64_t id);
    /// `clip` is its mesh's, and has this name.
    void play_clip(std::uint64_t id, const BakedClip& clip, std::string_view name, const ClipOptions& options);
    void set_clip_speed(std::uint64_t id, float speed);
    void stop_clip(std::uint64_t id, double fade);
    /// After a material's traits have changed.
    void rebatch(const LoadedMaterial& material);
    void advance(Ticks now);

    [[nodiscard]] bool contains(std::uint64_t id) const { return states_.find(id) != nullptr; }
    [[nodiscard]] std::uint32_t size() const { return states_.size(); }
    [[nodiscard]] InstanceData get(std::uint64_t id) const;
    [[nodiscard]] Inbox<TweenEnd>& ended() { return ended_; }
    [[nodiscard]] Inbox<ClipEnd>& ended_clips() { return ended_clips_; }
    [[nodiscard]] std::optional<ClipState> clip(std::uint64_t id) const;
    [[nodiscard]] const LoadedMesh& mesh(std::uint64_t id) const;
    /// From the space of one of its mesh's nodes, or else of the mesh, to the world's.
    [[nodiscard]] mat4 joint_matrix(std::uint64_t id, std::optional<std::uint32_t> node) const;
    /// `direction` has unit length.
    [[nodiscard]] std::optional<Hit> pick(vec3 origin, vec3 direction, const PickOptions& options) const;
    [[nodiscard]] Aabb bounds() const { return tree_.bounds(); }
    /// Holds the slots of the visible instances, which are below `slots()`.
    [[nodiscard]] const Bvh& tree() const { return tree_; }
    [[nodiscard]] std::uint32_t slots() const { return states_.slots(); }
    [[nodiscard]] Shown shown(std::uint32_t slot) const;
    [[nodiscard]] Ticks now() const { return now_; }
    [[nodiscard]] Batches& batches() { return batches_; }
    [[nodiscard]] CellBuffer& records() { return records_; }

private:
    struct State {
        std::shared_ptr<const LoadedMaterial> material;
        std::uint64_t user_id = 0;
        Aabb roam;                 ///< Positions to which it can move with no change but to one cell of its record.
        std::uint32_t record = 0;  ///< Its number in the store, by which the batches and the shaders know it.
    };

    [[nodiscard]] Address address_of(std::uint32_t slot) const;
    [[nodiscard]] InstanceCells read(std::uint32_t slot) const;
    [[nodiscard]] Channels present(std::uint32_t slot, const InstanceCells& cells) const;
    /// Takes it off its tracks that have ended or are in `channels`, a mask, keeping their values at `time`.
    void settle(std::uint32_t slot, InstanceCells& cells, std::uint32_t channels, Ticks time, const Tracks* added);
    /// Writes the record, with the parts and the lists that follow from the rest.
    void store(std::uint32_t slot, InstanceCells cells);
    /// Puts its box in the tree. Returns whether it may be mirrored.
    bool place(std::uint32_t slot, const InstanceCells& cells);

    const LoadedMaterial& plain_;
    CellBuffer records_;
    SlotMap<State> states_;
    std::vector<std::uint32_t> free_records_;
    std::uint32_t records_made_ = 0;
    Batches batches_;
    Motions motions_;
    Playbacks playbacks_;
    Bvh tree_;
    Inbox<TweenEnd> ended_;
    Inbox<ClipEnd> ended_clips_;
    Ticks now_ = 0;
};

}  // namespace brazier
