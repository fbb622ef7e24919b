// Where a track has its emitter, within the play.
//!include effect/records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/math/int64.wgsl
//!include shaders/particle/history.wgsl

// Twin of `EmitterTrack::at`. `address` is an EmitterTrackRecord's.
fn track_at(address: u32, clock: Int64) -> TrackKey {
    let track = load_EmitterTrackRecord(address);
    let held = int64_min(clock, track.until);
    let repeated = int64_max(int64_sub(held, track.repeat_start), int64(0u));
    let time = seconds_of(int64_sub(held, repeated)) + track.repeat * f32(int64_mul(repeated, track.phase_step).y >> 8u) / 16777216.0;

    let first = address + kEmitterTrackRecordCells;
    var low = 0u;
    var high = track.keys;
    while (high - low > 1u) {
        let middle = (low + high) / 2u;
        if (load_TrackKey(first + middle * kTrackKeyCells).time <= time) { low = middle; } else { high = middle; }
    }
    let last = load_TrackKey(first + low * kTrackKeyCells);
    let next = load_TrackKey(first + min(low + 1u, track.keys - 1u) * kTrackKeyCells);
    let share = saturate((time - last.time) / max(next.time - last.time, 1e-20));
    return TrackKey(mix(last.position, next.position, share), time, slerp(last.rotation, next.rotation, share),
                    mix(last.scale, next.scale, share), 0u, mix(last.shear, next.shear, share), 0u);
}

// Twin of `axes_of` in track.cpp.
fn track_axes(key: TrackKey) -> mat3x3f {
    return matrix_of(key.rotation) * mat3x3f(kIdentity[0] * key.scale.x, vec3f(key.shear.x, 1.0, 0.0) * key.scale.y, vec3f(key.shear.yz, 1.0) * key.scale.z);
}

// The vector that `track_axes` turns into `v`. Along an axis with no size, it is zero.
fn untracked(key: TrackKey, v: vec3f) -> vec3f {
    var own = unrotate(key.rotation, v);
    own.y -= key.shear.z * own.z;
    own.x -= dot(key.shear.xy, own.yz);
    return select(own / key.scale, vec3f(), abs(key.scale) < vec3f(1e-6));
}

// Whether a stream's particles go along with its track. A simulated one's state is then in the track's space.
fn rides_track(stream: StreamRecord) -> bool {
    return stream.track != 0u && !has(stream.flags, StreamFlag_WorldSpace);
}
