// Where a play is and has been, and what its parameters were. pose.wgsl has the same.
#pragma once

#include "render/cpu/particles/schedule.h"
#include "render/cpu/programs/body.h"

namespace brazier::cpu {

PoseKind kind_of(const PoseValues& pose);
inline vec3 to_world(const PoseValues& pose, vec3 point) {
    return pose.position + (pose.scale * brazier::rotate(pose.rotation, pose.stretch * point));
}

class PlayHistory {
public:
    PlayHistory(const CellBuffer& heap, const EmitterRecord& emitter)
        : heap_(heap), places_(emitter.places), play_(heap.read<PlayRecord>(emitter.play)) {}

    [[nodiscard]] const PlayRecord& record() const { return play_; }
    [[nodiscard]] PoseValues present_pose() const;
    /// It must have a path.
    [[nodiscard]] PoseValues pose_at(Ticks clock) const;
    /// The pose, moved to one of the play's places.
    [[nodiscard]] PoseValues at_place(PoseValues pose, Word place) const;
    [[nodiscard]] bool jumped_between(Ticks a, Ticks b) const;
    /// The address of the values that a particle born at `clock` has, or with kNever of today's.
    [[nodiscard]] Address parameters_at(Ticks clock) const;

private:
    [[nodiscard]] PathKey path_key(std::uint32_t number) const {
        return heap_.read<PathKey>(key_address(play_.path, kCells<PathKey>, number));
    }

    const CellBuffer& heap_;
    Address places_;
    PlayRecord play_;
};

}  // namespace brazier::cpu
