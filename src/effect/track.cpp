#include "effect/track.h"

#include <algorithm>
#include <glm/ext/quaternion_common.hpp>

#include "effect/evaluate.h"

namespace brazier {

EmitterTrackRecord EmitterTrack::record() const {
    return {.until = until ? to_ticks(*until) : kNever,
            .repeat_start = repeat > 0 ? to_ticks(repeat_start()) : kNever,
            // Rounded up, so that the instant at which a round ends belongs to the next.
            .phase_step = repeat > 0 ? phase_step(1 / repeat) + 1 : 0,
            .keys = static_cast<std::uint32_t>(keys.size()),
            .repeat = static_cast<float>(repeat)};
}

TrackKey EmitterTrack::at(Ticks clock) const {
    const EmitterTrackRecord own = record();
    const Ticks held = std::min(clock, own.until);
    double seconds = to_seconds(std::min(held, own.repeat_start));
    if (held > own.repeat_start) {
        const std::uint64_t phase = static_cast<std::uint64_t>(held - own.repeat_start) * own.phase_step;
        seconds += repeat * std::ldexp(static_cast<double>(phase), -64);
    }
    const auto time = static_cast<float>(seconds);
    const auto next = std::ranges::upper_bound(keys, time, {}, &TrackKey::time);
    if (next == keys.begin() || next == keys.end()) return next == keys.end() ? keys.back() : keys.front();
    const TrackKey& last = *(next - 1);
    return between(last, *next, (time - last.time) / (next->time - last.time));
}

Curve EmitterTrack::speed_of(vec3 point) const {
    constexpr int kChords = 8;
    Curve speed;
    speed.add_line(keys.front().time, keys.front().time, 0, 0);
    for (std::size_t number = 1; number < keys.size(); ++number) {
        const TrackKey& from = keys[number - 1];
        const TrackKey& to = keys[number];
        if (to.time == from.time) continue;
        const auto place = [&](int chord) {
            return carried(between(from, to, static_cast<float>(chord) / kChords), point);
        };
        double metres = 0;
        for (int chord = 0; chord < kChords; ++chord) metres += glm::distance(place(chord), place(chord + 1));
        const double mean = metres / (to.time - from.time);
        speed.add_line(from.time, to.time, mean, mean);
    }
    speed.add_line(keys.back().time, keys.back().time, 0, 0);
    return speed;
}

double EmitterTrack::largest_gain() const {
    vec3 scale(0);
    vec3 shear(0);
    for (const TrackKey& key : keys) {
        scale = glm::max(scale, glm::abs(key.scale));
        shear = glm::max(shear, glm::abs(key.shear));
    }
    return gain_of(scale, shear);
}

mat3 axes_of(vec4 rotation, vec3 scale, vec3 shear) {
    return {rotate(rotation, {scale.x, 0, 0}), rotate(rotation, vec3(shear.x, 1, 0) * scale.y),
            rotate(rotation, vec3(shear.y, shear.z, 1) * scale.z)};
}

double gain_of(vec3 scale, vec3 shear) { return double{largest(glm::abs(scale))} * (1.0 + glm::length(shear)); }

TrackKey between(const TrackKey& from, const TrackKey& to, float share) {
    const auto as_quat = [](vec4 q) { return quat(q.w, vec3(q)); };
    const quat turn = glm::slerp(as_quat(from.rotation), as_quat(to.rotation), share);
    return {.position = glm::mix(from.position, to.position, share),
            .time = glm::mix(from.time, to.time, share),
            .rotation = glm::normalize(vec4(turn.x, turn.y, turn.z, turn.w)),
            .scale = glm::mix(from.scale, to.scale, share),
            .shear = glm::mix(from.shear, to.shear, share)};
}

vec3 carried(const TrackKey& key, vec3 point) {
    return key.position + (axes_of(key.rotation, key.scale, key.shear) * point);
}

}  // namespace brazier
