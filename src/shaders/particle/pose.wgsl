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
    stretch: vec3f,  // A further scale along each of its own axes. It mirrors where it is negative.
}

const kUnstretched = vec3f(1.0);

fn is_stretched(pose: Pose) -> bool {
    return any(pose.stretch != kUnstretched);
}

// -1 for a mirror image, and otherwise 1.
fn handedness(pose: Pose) -> f32 {
    let signs = sign(pose.stretch);
    return signs.x * signs.y * signs.z;
}

// For what keeps to the world's axes, such as gravity: it is stretched with the play, but neither turned nor mirrored.
fn stretched_in_world(pose: Pose, v: vec3f) -> vec3f {
    return rotate(pose.rotation, abs(pose.stretch) * unrotate(pose.rotation, v));
}

fn present_pose(play: PlayRecord) -> Pose {
    var pose = Pose(play.position, play.scale, play.rotation, kUnstretched);
    if (any(play.axis_scale != vec3f(play.scale))) { pose.stretch = play.axis_scale / play.scale; }
    return pose;
}

// Twin of `pose_between` in pose.cpp.
fn pose_at(play: PlayRecord, clock: Int64) -> Pose {
    let passed = keys_below(play.path, kPathKeyCells, clock, false);
    let next = load_PathKey(key_address(play.path, kPathKeyCells, min(passed, play.path.w - 1u)));
    var pose = Pose(next.position, next.scale, next.rotation, kUnstretched);
    if (next.stretched != 0u) { pose.stretch = next.axis_scale / next.scale; }
    if (passed == 0u || passed == play.path.w || next.jumped != 0u) { return pose; }

    let last = load_PathKey(key_address(play.path, kPathKeyCells, passed - 1u));
    let share = int64_to_float(int64_sub(clock, last.time)) / int64_to_float(int64_sub(next.time, last.time));
    // Turning at a steady speed makes the result the same for frames of any length.
    pose = Pose(mix(last.position, next.position, share), mix(last.scale, next.scale, share), slerp(last.rotation, next.rotation, share), kUnstretched);
    if ((last.stretched | next.stretched) != 0u) {
        let sizes = mix(abs(last.axis_scale), abs(next.axis_scale), share);
        pose.scale = max(min(sizes.x, sizes.y), min(max(sizes.x, sizes.y), sizes.z));
        pose.stretch = sizes * sign(next.axis_scale) / pose.scale;
    }
    return pose;
}

// The pose that a particle is relative to: the play's at `frame_clock` if it is in world space, and otherwise today's.
fn pose_for(emitter: EmitterRecord, frame_clock: Int64, place: u32) -> Pose {
    let play = load_PlayRecord(emitter.play);
    var pose = present_pose(play);
    if (has(load_StreamRecord(emitter.stream).flags, StreamFlag_WorldSpace) && play.path.w != 0u) { pose = pose_at(play, frame_clock); }
    if (emitter.places != 0u) { pose.position += bitcast<vec3f>(heap[emitter.places + kPlacesRecordCells + place].xyz); }
    return pose;
}

fn to_world(pose: Pose, point: vec3f) -> vec3f {
    return pose.position + pose.scale * rotate(pose.rotation, pose.stretch * point);
}

// A unit normal of the play's space, once that is stretched.
fn stretched_normal(stretch: vec3f, normal: vec3f) -> vec3f {
    return unit_or(normal / stretch, kUp);
}
