#pragma once

#include "runtime/effects/history.h"
#include "runtime/effects/pose.h"

namespace brazier {

/// Where a play has been during the longest life, for its world-space particles. A play that never
/// moves has none.
class Path {
public:
    /// Between two readings of the play's clock. If they are equal, it is a jump.
    void travel(Heap& heap, const Pose& from, Ticks start, const Pose& to, Ticks end, Ticks longest_life);
    void describe(PlayRecord& record) const;
    /// For the heap to move.
    [[nodiscard]] Block& block() { return keys_.block(); }

    /// Calls `visit(from, start, to, end)` for each stretch that was travelled and not jumped, from the oldest.
    template <class Visit>
    void for_each_leg(const Heap& heap, Visit visit) const {
        for (std::uint32_t number = 1; number < keys_.size(); ++number) {
            const auto from = heap.read<PathKey>(keys_.key(number - 1));
            const auto to = heap.read<PathKey>(keys_.key(number));
            if (to.jumped == 0) visit(pose_of(from), from.time, pose_of(to), to.time);
        }
    }

private:
    struct Reach {
        vec3 min{0}, max{0};
        float scale = 0;
        bool stretched = false;

        explicit Reach(const Pose& pose = {})
            : min(pose.position),
              max(pose.position),
              scale(largest(glm::abs(pose.scale))),
              stretched(pose.stretched()) {}
        void include(const Reach& other);
    };

    static Pose pose_of(const PathKey& key) {
        return {.position = key.position, .scale = key.axis_scale, .rotation = key.rotation};
    }
    void add(Heap& heap, const Pose& pose, Ticks time, bool jumped);

    History keys_{kCells<PathKey>};
    // Bounds of two stretches, each at least a life long, forget the past with no pass over the keys.
    Reach recent_, older_;
    Ticks recent_since_ = 0;
};

}  // namespace brazier
