#include "runtime/scenery/tween_bounds.h"

namespace brazier {
namespace {

/// Of the box's distance and size, for the rounding in a ray's test of it.
constexpr float kMargin = 1e-6F;

/// The extremes of a position or a scale.
Aabb range(Channel channel, vec4 own, const Tracks* tracks) {
    const Track* track = nullptr;
    if (tracks != nullptr) {
        if (const auto& found = (*tracks)[static_cast<std::size_t>(channel)]) track = &*found;
    }
    if (track == nullptr) return Aabb().with(own);
    if (track->ended) return Aabb().with(track->value(channel, own, 1));
    const float past = track->easing.overshoot();
    return Aabb().with(track->value(channel, own, -past)).with(track->value(channel, own, 1 + past));
}

}  // namespace

TweenBounds tween_bounds(vec3 mesh_center, vec3 mesh_extent, const Channels& own, const Tracks* tracks) {
    const Aabb position = range(Channel::Position, own[0], tracks);
    const Aabb scale = range(Channel::Scale, own[2], tracks);
    const vec3 maximum = glm::max(-scale.min, scale.max);
    if (glm::dot(maximum, vec3(maximum.y, maximum.z, maximum.x)) == 0) return {};

    Aabb local;
    for (const vec3 factor : {scale.min, scale.max})
        local = local.with((mesh_center - mesh_extent) * factor).with((mesh_center + mesh_extent) * factor);
    vec3 center(0);
    vec3 extent(glm::length(glm::abs(local.center()) + local.extent()));
    const std::optional<Track> turn = tracks != nullptr ? (*tracks)[1] : std::nullopt;
    if (!turn || turn->ended) {
        const vec4 rotation = turn ? turn->value(Channel::Rotation, own.rotation(), 1) : own.rotation();
        const vec3 half = local.extent();
        center = rotate(rotation, local.center());
        extent = glm::abs(rotate(rotation, {half.x, 0, 0})) + glm::abs(rotate(rotation, {0, half.y, 0})) +
                 glm::abs(rotate(rotation, {0, 0, half.z}));
    }
    extent += kMargin * largest(glm::abs(position.min + center) + extent);
    const bool settled = scale.min == scale.max;
    return {.box = {.min = position.min + center - extent, .max = position.max + center + extent},
            .may_mirror = settled ? glm::sign(scale.min.x) * glm::sign(scale.min.y) * glm::sign(scale.min.z) < 0
                                  : largest(-scale.min) > 0};
}

}  // namespace brazier
