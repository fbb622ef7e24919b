// Reading instances and their meshes, with tweens evaluated at the present time.
//!include render/webgpu/scenery/view.wgsl
//!include runtime/scenery/records.h
//!include shaders/math/easing.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/math/int64.wgsl

@group(0) @binding(auto) var<storage, read> instances: array<InstanceCells>;
@group(0) @binding(auto) var<storage, read> geometry: array<vec4u>;

struct Placed {
    position: vec3f,  // From the eye.
    rotation: vec4f,
    scale: vec3f,
    tint: vec4f,  // sRGB.
}

fn unpack_rotation(bits: vec2u) -> vec4f {
    let small = (vec3f(vec3u(bits.x, (bits.x >> 20u) | (bits.y << 12u), bits.y >> 8u) & vec3u(0xfffffu)) - 524288.0) / 741453.0;
    let parts = vec4f(small, sqrt(1.0 - dot(small, small)));
    let largest = bits.y >> 28u;
    let by_two = select(parts.zwxy, parts, largest >= 2u);
    return select(by_two.yzwx, by_two, (largest & 1u) != 0u);
}

// A channel's value under its tween, as Track::share and Track::value give it on the CPU. `word` is the channel's word
// of the motion at `address`, and `own` is the instance's value without the tween.
fn follow_track(address: u32, word: u32, channel: u32, own: vec4f) -> vec4f {
    if (word == 0u) { return own; }
    let track = load_TrackRecord(address + (word >> 16u));
    let elapsed = int64_sub(view.now, track.start);
    if (int64_negative(elapsed)) { return own; }

    var to = track.goal;
    if (has(word, TrackFlag_Relative)) {
        let turned = vec4f(to.w * own.xyz + own.w * to.xyz + cross(to.xyz, own.xyz), to.w * own.w - dot(to.xyz, own.xyz));
        to = select(select(own * to, turned, channel == Channel_Rotation), own + to, channel == Channel_Position);
    }
    var progress = 1.0 - abs(f32(int64_mul(elapsed, track.length).y) / 2147483648.0 - 1.0);
    if (!has(word, TrackFlag_Pulse)) {
        if (!int64_less(elapsed, track.length)) { return to; }
        progress = int64_to_float(elapsed) / int64_to_float(track.length);
    }
    let share = ease((word >> 8u) & 255u, progress);
    if (channel == Channel_Rotation) { return slerp(own, to, share); }
    return own + (to - own) * share;
}

fn place_instance(cells: InstanceCells) -> Placed {
    let tint = vec4u((vec3u(cells.tint) >> vec3u(0u, 10u, 20u)) & vec3u(1023u), cells.material_and_alpha & 255u);
    var a = vec4f(cells.position, 0.0);
    var b = unpack_rotation(cells.rotation);
    var c = vec4f(cells.scale, 0.0);
    var d = vec4f(tint) / 255.0;
    var motion = cells.motion_and_flags >> 8u;
//!if EXTENDED
    if (has(cells.motion_and_flags, InstanceFlag_Posed)) { motion = load_PlaybackRecord(motion).motion; }
//!endif
    if (motion != 0u) {
        // The channels take turns in `a`, so that there is one copy of this code and no array to index.
        var words = heap[motion];
        for (var channel = 0u; channel < kChannels; channel++) {
            let followed = follow_track(motion, words.x, channel, a);
            a = b;
            b = c;
            c = d;
            d = followed;
            words = words.yzwx;
        }
    }
    return Placed(a.xyz - view.eye, b, c.xyz, d);
}

fn to_world(placed: Placed, point: vec3f) -> vec3f {
    return placed.position + rotate(placed.rotation, point * placed.scale);
}

fn index_at(word: u32) -> u32 {
    return geometry[word / 4u][word % 4u];
}

fn vertex_at(index: u32) -> VertexCells {
    let first = geometry[index * kVertexCellsCells];
    let second = geometry[index * kVertexCellsCells + 1u];
    return VertexCells(bitcast<vec3f>(first.xyz), first.w, bitcast<vec2f>(second.xy), second.z, second.w);
}

fn material_of(cells: InstanceCells, vertex: VertexCells) -> u32 {
    return select(cells.material_and_alpha >> 8u, vertex.material, cells.material_and_alpha < 256u);
}
