// An instance's vertices and box in the pose of its clips. Only a module with EXTENDED defined has this work, and only such
// a module may be given an instance that plays.
//!include render/webgpu/scenery/instance.wgsl
//!include render/webgpu/scenery/view.wgsl
//!include runtime/scenery/records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/math/int64.wgsl

// In the mesh's space.
struct PosedVertex {
    position: vec3f,
    normal: vec3f,  // Of any length. Zero means flat faces.
    tangent: vec3f,  // Likewise of any length, or zero.
}

fn unpack_normal(bits: u32) -> vec3f {
    return vec3f(bitcast<vec3i>(vec3u(bits) << vec3u(22u, 12u, 2u)) >> vec3u(22u));
}

//!if EXTENDED
// One clip's part in a pose: two neighbouring frames, and the share of each.
struct FramePair {
    first: u32,
    stride: u32,
    shares: vec2f,
    left: f32,  // For the clips that it is fading from.
}

fn floats_at(address: u32) -> vec4f {
    return bitcast<vec4f>(geometry[address]);
}

// Of a playback's clip with this number, which has a part in what is `left` by later ones.
fn frames_at(playback: u32, number: u32, left: f32) -> FramePair {
    let playing = load_ClipRecord(playback + kPlaybackRecordCells + number * kClipRecordCells);
    let running = f32(int64_add(playing.origin, int64_mul(view.now, playing.rate)).y) / 4294967296.0;
    let phase = select(f32(!int64_negative(playing.rate)), running, int64_less(view.now, playing.end));
    let faded = select(saturate(int64_to_float(int64_sub(view.now, playing.fade_start)) * playing.fade_rate), 1.0, playing.fade_rate == 0.0);

    var low = 0u;
    var high = playing.frames - 1u;
    while (high - low > 1u) {
        let middle = (low + high) / 2u;
        if (floats_at(playing.first + middle * playing.stride).w <= phase) { low = middle; } else { high = middle; }
    }
    let first = playing.first + low * playing.stride;
    let before = floats_at(first).w;
    let after = floats_at(first + playing.stride).w;
    let later = select((phase - before) / max(after - before, 1e-30), 1.0, phase >= after);
    return FramePair(first, playing.stride, vec2f(1.0 - later, later) * left * faded, left * (1.0 - faded));
}

// `number` counts from the mesh's first vertex.
fn vertex_in_frame(playback: PlaybackRecord, number: u32, tangent: vec3f, frame: u32, stride: u32) -> PosedVertex {
    let bound = geometry[playback.skin + number * kSkinCellsCells];
    var position = bitcast<vec3f>(bound.xyz);
    var normal = unpack_normal(bound.w) / 511.0;
    if (playback.morphs != 0u) {
        let end = index_at(playback.morphs + number + 1u);
        for (var morph = index_at(playback.morphs + number); morph < end; morph += kMorphCellsCells) {
            let which = geometry[morph].w;
            let weight = floats_at(frame + stride - 1u - which / 4u)[which % 4u];
            position += floats_at(morph).xyz * weight;
            normal += floats_at(morph + 1u).xyz * weight;
        }
    }

    let links = geometry[playback.skin + number * kSkinCellsCells + 1u];
    var joints = vec4u(links.xy & vec2u(0xffffu), links.xy >> vec2u(16u)).xzyw;
    var weights = vec4f(unpack2x16unorm(links.z), unpack2x16unorm(links.w));
    var rows = mat3x4f();
    while (any(weights != vec4f())) {
        let joint = frame + kFrameJoints + 3u * joints.x;
        rows += mat3x4f(floats_at(joint), floats_at(joint + 1u), floats_at(joint + 2u)) * weights.x;
        joints = joints.yzwx;
        weights = vec4f(weights.yzw, 0.0);
    }
    let cofactors = mat3x3f(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
    return PosedVertex(vec4f(position, 1.0) * rows, unit_or(normal * cofactors, vec3f()) * sign(dot(cofactors[0], rows[0].xyz)), vec4f(tangent, 0.0) * rows);
}
//!endif

// `vertex` and `detail` are those that `index` names.
fn posed_vertex(cells: InstanceCells, index: u32, vertex: VertexCells, detail: DetailCells) -> PosedVertex {
//!if EXTENDED
    if (has(cells.motion_and_flags, InstanceFlag_Posed)) {
        let playback = load_PlaybackRecord(cells.motion_and_flags >> 8u);
        var sum = PosedVertex();
        var left = 1.0;
        for (var number = 0u; number < kMaxBlendedClips && left > 0.0; number++) {
            let pair = frames_at(cells.motion_and_flags >> 8u, number, left);
            for (var side = 0u; side < 2u; side++) {
                let own = vertex_in_frame(playback, index - playback.first_vertex, unpack_normal(detail.bound_tangent), pair.first + side * pair.stride, pair.stride);
                sum.position += own.position * pair.shares[side];
                sum.normal += own.normal * pair.shares[side];
                sum.tangent += own.tangent * pair.shares[side];
            }
            left = pair.left;
        }
        return sum;
    }
//!endif
    return PosedVertex(vertex.position, unpack_normal(vertex.normal), unpack_normal(detail.tangent));
}

fn posed_position(cells: InstanceCells, index: u32) -> vec3f {
    return posed_vertex(cells, index, vertex_at(index), DetailCells()).position;
}

// With the box of its pose. Each vertex is a mix of its places in some frames, so it is in the same mix of their boxes.
fn posed_mesh(cells: InstanceCells, address: u32) -> MeshRecord {
    var mesh = load_MeshRecord(address);
//!if EXTENDED
    if (has(cells.motion_and_flags, InstanceFlag_Posed)) {
        var low = vec3f();
        var high = vec3f();
        var left = 1.0;
        for (var number = 0u; number < kMaxBlendedClips && left > 0.0; number++) {
            let pair = frames_at(cells.motion_and_flags >> 8u, number, left);
            low += floats_at(pair.first).xyz * pair.shares.x + floats_at(pair.first + pair.stride).xyz * pair.shares.y;
            high += floats_at(pair.first + 1u).xyz * pair.shares.x + floats_at(pair.first + pair.stride + 1u).xyz * pair.shares.y;
            left = pair.left;
        }
        mesh.center = (low + high) / 2.0;
        mesh.extent = (high - low) / 2.0;
    }
//!endif
    return mesh;
}
