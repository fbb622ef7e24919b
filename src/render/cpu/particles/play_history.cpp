#include "render/cpu/particles/play_history.h"

#include "runtime/effects/pose.h"

namespace brazier::cpu {
namespace {

PoseValues values_of(const Pose& pose) {
    return {.position = pose.position,
            .scale = pose.size(),
            .rotation = pose.rotation,
            .stretch = pose.scale / pose.size()};
}

}  // namespace

PoseKind kind_of(const PoseValues& pose) {
    if (pose.stretch != vec3(1)) return PoseKind::Stretched;
    return vec3(pose.rotation) != vec3(0) ? PoseKind::Turned : PoseKind::Moved;
}

PoseValues PlayHistory::present_pose() const {
    return values_of({.position = play_.position, .scale = play_.axis_scale, .rotation = play_.rotation});
}

PoseValues PlayHistory::pose_at(Ticks clock) const {
    const auto pose_of = [](const PathKey& key) {
        return Pose{.position = key.position, .scale = key.axis_scale, .rotation = key.rotation};
    };
    const std::uint32_t passed = keys_below(heap_, play_.path, kCells<PathKey>, clock);
    const PathKey next = path_key(std::min(passed, play_.path[3] - 1));
    if (passed == 0 || passed == play_.path[3] || next.jumped != 0) return values_of(pose_of(next));
    const PathKey last = path_key(passed - 1);
    const float share = static_cast<float>(clock - last.time) / static_cast<float>(next.time - last.time);
    if (last.rotation != next.rotation || last.axis_scale != next.axis_scale)
        return values_of(pose_between(pose_of(last), pose_of(next), share));
    PoseValues pose = values_of(pose_of(next));
    pose.position = glm::mix(last.position, next.position, share);
    return pose;
}

PoseValues PlayHistory::at_place(PoseValues pose, Word place) const {
    if (places_ != 0) pose.position += vec3(heap_.read<vec4>(places_ + kCells<PlacesRecord> + place));
    pose.place = place;
    return pose;
}

bool PlayHistory::jumped_between(Ticks a, Ticks b) const {
    const std::uint32_t end = keys_below(heap_, play_.path, kCells<PathKey>, std::max(a, b));
    for (std::uint32_t key = keys_below(heap_, play_.path, kCells<PathKey>, std::min(a, b)); key < end; ++key) {
        if (path_key(key).jumped != 0) return true;
    }
    return false;
}

Address PlayHistory::parameters_at(Ticks clock) const {
    const std::uint32_t earlier = keys_below(heap_, play_.parameters, play_.parameter_stride, clock);
    return key_address(play_.parameters, play_.parameter_stride, std::max(earlier, 1U) - 1) + 1;
}

}  // namespace brazier::cpu
