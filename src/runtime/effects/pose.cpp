#include "runtime/effects/pose.h"

#include <algorithm>
#include <glm/ext/quaternion_common.hpp>

#include "core/ranges.h"

namespace brazier {

Pose pose_between(const Pose& from, const Pose& to, float share) {
    const auto as_quat = [](vec4 rotation) { return quat(rotation.w, vec3(rotation)); };
    const quat turn = glm::slerp(as_quat(from.rotation), as_quat(to.rotation), share);
    // A mirror takes effect at once, and does not squash the play flat on the way.
    return {.position = glm::mix(from.position, to.position, share),
            .scale = glm::mix(glm::abs(from.scale), glm::abs(to.scale), share) * glm::sign(to.scale),
            .rotation = glm::normalize(vec4(turn.x, turn.y, turn.z, turn.w))};
}

double scaled_distance(const Pose& from, const Pose& to) {
    // A play that has shrunk to nothing must not use up the budget on particles that none can see.
    const double size = std::max((double{from.size()} + to.size()) / 2, kSmallestLength);
    return glm::distance(from.position, to.position) / size;
}

}  // namespace brazier
