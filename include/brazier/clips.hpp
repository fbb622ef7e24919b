// Playing a model's clips on its instances. See docs/crowds.md.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "brazier/handle.hpp"
#include "brazier/math.hpp"

namespace brazier {

struct ClipInfo {
    std::string name;
    double duration = 0;  ///< Seconds.
};

struct ClipOptions {
    double time = 0;     ///< Seconds into the clip at which it begins. One that runs backward takes zero for its end.
    float speed = 1;     ///< From -100 to 100. Below zero it runs backward, and at zero it holds a pose.
    bool loop = true;    ///< Otherwise it holds its last pose, and its end is reported.
    double fade = 0;     ///< Seconds in which it takes over from the pose before, which goes on moving meanwhile.
    double stagger = 0;  ///< Each instance adds up to this many seconds to `time`, so that a crowd is not in step.
    double age = 0;      ///< It began this many seconds ago, as for an event that arrived late.
};

struct ClipState {
    std::string_view name;
    double time = 0;  ///< Seconds from the clip's beginning.
    float speed = 1;  ///< Seconds of the clip for each second of the world. Below zero it runs backward.
    bool loop = true;
    bool ended = false;  ///< It does not loop, and holds its last pose.
};

struct ClipEnd {
    Instance instance;
    std::uint64_t user_id = 0;  ///< The instance's.
    std::string_view name;      ///< The clip's.
};

/// Where a joint is in the world.
struct JointPose {
    Mat4 matrix{};  ///< From the joint's space to the world. The other fields are its parts.
    Vec3 position{};
    Quat rotation{};
    Vec3 scale{};
};

/// A place on an instance. The position, rotation and scale are in the joint's space.
struct JointOffset {
    std::string_view joint{};  ///< The name of any node of its model. Empty for the instance's own origin.
    Vec3 position{};
    Quat rotation{};
    Vec3 scale{.x = 1, .y = 1, .z = 1};
};

}  // namespace brazier
