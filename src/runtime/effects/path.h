#pragma once

#include "runtime/effects/history.h"

namespace brazier {

struct Pose {
    vec3 position{0};
    float scale = 1;
    vec4 rotation{0, 0, 0, 1};

    bool operator==(const Pose&) const = default;
};

/// Where a play has been during the longest life, for its world-space particles. A play that never
/// moves has none.
class Path {
public:
    /// Between two readings of the play's clock. If they are equal, it is a jump.
    void travel(Heap& heap, const Pose& from, Ticks start, const Pose& to, Ticks end, Ticks longest_life);
    void describe(PlayRecord& record) const;

private:
    struct Reach {
        vec3 min{0}, max{0};
        float scale = 0;

        explicit Reach(const Pose& pose = {}) : min(pose.position), max(pose.position), scale(pose.scale) {}
        void include(const Reach& other);
    };

    void add(Heap& heap, const Pose& pose, Ticks time, bool jumped);

    History keys_{kCells<PathKey>};
    // Bounds of two stretches, each at least a life long, forget the past with no pass over the keys.
    Reach recent_, older_;
    Ticks recent_since_ = 0;
};

}  // namespace brazier
