#include "effect/placement.h"

namespace brazier {
namespace {

Vector turned_and_moved(const Vector& vector, vec4 rotation, vec3 offset = vec3(0)) {
    const mat3 axes = axes_of(rotation, vec3(1), vec3(0));
    Vector result;
    for (int row = 0; row < 3; ++row)
        result[row] =
            (vector[0] * axes[0][row]) + (vector[1] * axes[1][row]) + (vector[2] * axes[2][row]) + offset[row];
    return result;
}

void place_affector(Affector& affector, const InnerPlacement& placement) {
    AffectorRecord& record = affector.record;
    if (record.in_world != 0 || record.kind == AffectorKind::Turbulence) return;
    affector.position = turned_and_moved(affector.position, placement.rotation, placement.position);
    if (record.kind == AffectorKind::Box) {
        record.rotation = compose(placement.rotation, record.rotation);
    } else {
        affector.direction = turned_and_moved(affector.direction, placement.rotation);
    }
}

/// Of an emitter or a key of its track.
template <class Posed>
void place_pose(Posed& posed, const InnerPlacement& placement) {
    posed.position = placement.position + rotate(placement.rotation, posed.position);
    posed.rotation = compose(placement.rotation, posed.rotation);
}

void place_emitter(Emitter& emitter, const InnerPlacement& placement) {
    for (ForceField& field : emitter.motion.fields) place_affector(field, placement);
    for (Collider& collider : emitter.collision.colliders) place_affector(collider, placement);
    for (Trigger& trigger : emitter.triggers)
        trigger.included_turn = compose(placement.rotation, trigger.included_turn);
    if (!emitter.as_child)
        emitter.as_child = {
            .position = emitter.position, .rotation = emitter.rotation, .delay = emitter.emission.delay};
    emitter.emission.delay += placement.delay;
    if (!emitter.track) {
        place_pose(emitter, placement);
        return;
    }
    EmitterTrack track = *emitter.track;
    for (TrackKey& key : track.keys) {
        place_pose(key, placement);
        key.time += static_cast<float>(placement.delay);
    }
    if (track.until) *track.until += placement.delay;
    emitter.track = std::make_shared<const EmitterTrack>(std::move(track));
}

}  // namespace

void place(EffectModel& effect, const InnerPlacement& placement) {
    for (Emitter& emitter : effect.emitters) place_emitter(emitter, placement);
    for (CueModel& cue : effect.cues) cue.time += to_ticks(placement.delay);
}

}  // namespace brazier
