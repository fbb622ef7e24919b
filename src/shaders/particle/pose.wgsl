// Where a play is, now or earlier along its path.
//!include effect/records.h
//!include runtime/effects/play_records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/math/int64.wgsl
//!include shaders/particle/history.wgsl

struct Pose {
    position: vec3f,
    scale: f32,
    rotation: vec4f,
}

fn pose_at(play: PlayRecord, clock: Int64) -> Pose {
    let passed = keys_below(play.path, kPathKeyCells, clock, false);
    let next = load_PathKey(key_address(play.path, kPathKeyCells, min(passed, play.path.w - 1u)));
    if (passed == 0u || passed == play.path.w || next.jumped != 0u) { return Pose(next.position, next.scale, next.rotation); }

    let last = load_PathKey(key_address(play.path, kPathKeyCells, passed - 1u));
    let share = int64_to_float(int64_sub(clock, last.time)) / int64_to_float(int64_sub(next.time, last.time));
    // Turning at a steady speed makes the result the same for frames of any length.
    return Pose(mix(last.position, next.position, share), mix(last.scale, next.scale, share), slerp(last.rotation, next.rotation, share));
}

// The pose that a particle is relative to: the play's at `frame_clock` if it is in world space, and otherwise today's.
fn pose_for(emitter: EmitterRecord, frame_clock: Int64, place: u32) -> Pose {
    let play = load_PlayRecord(emitter.play);
    var pose = Pose(play.position, play.scale, play.rotation);
    if (has(load_StreamRecord(emitter.stream).flags, StreamFlag_WorldSpace) && play.path.w != 0u) { pose = pose_at(play, frame_clock); }
    if (emitter.places != 0u) { pose.position += bitcast<vec3f>(heap[emitter.places + kPlacesRecordCells + place].xyz); }
    return pose;
}

fn to_world(pose: Pose, point: vec3f) -> vec3f {
    return pose.position + pose.scale * rotate(pose.rotation, point);
}
