// Births on a surface that joints bend. Only the general kernels have this code.
//!include effect/records.h
//!include runtime/effects/play_records.h
//!include shaders/math/heap.wgsl
//!include shaders/math/int64.wgsl
//!include shaders/particle/history.wgsl
//!include shaders/particle/shape.wgsl

// `keys` are the addresses of two JointsKeys, and `share` is the second's.
fn bent(place: vec3f, skin: SkinRecord, keys: vec2u, share: f32) -> vec3f {
    let weights = vec4f(unpack2x16unorm(skin.first_weights), unpack2x16unorm(skin.last_weights));
    let joints = (vec4u(vec2u(skin.first_joints), vec2u(skin.last_joints)) >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu);
    var sum = vec3f();
    for (var part = 0u; part < 8u; part++) {
        let rows = keys[part % 2u] + kJointsKeyCells + 3u * joints[part / 2u];
        let moved = vec4f(place, 1.0) * mat3x4f(bitcast<vec4f>(heap[rows]), bitcast<vec4f>(heap[rows + 1u]), bitcast<vec4f>(heap[rows + 2u]));
        sum += moved * weights[part / 2u] * select(1.0 - share, share, part % 2u == 1u);
    }
    return sum;
}

fn posed_start(posed: PosedSurfaceRecord, draws: vec3f, clock: Int64) -> Start {
    let latest = max(keys_below(posed.poses, posed.stride, clock, false), 1u) - 1u;
    let keys = vec2u(key_address(posed.poses, posed.stride, max(latest, 1u) - 1u), key_address(posed.poses, posed.stride, latest));
    let key = load_JointsKey(keys.y);
    let share = saturate(int64_to_float(int64_sub(clock, key.time)) * key.pace);

    let number = pick_triangle(posed.surface, draws.x);
    let triangle = triangle_at(posed.surface, number);
    let skins = posed.surface + kSurfaceRecordCells + load_SurfaceRecord(posed.surface).triangles * kTriangleRecordCells + 3u * number;
    var corners = array(triangle.corner, triangle.corner + triangle.edge_a, triangle.corner + triangle.edge_b);
    for (var end = 0u; end < 3u; end++) { corners[end] = bent(corners[end], load_SkinRecord(skins + end), keys, share); }
    return start_within(corners[0], corners[1] - corners[0], corners[2] - corners[0], draws.yz);
}

// As `find_start`, for any surface. `clock` is the play's, at the particle's birth.
fn find_any_start(stream: StreamRecord, surface: u32, key: u32, clock: Int64) -> Start {
    if (stream.shape == ShapeKind_Surface && load_SurfaceRecord(surface).triangles == 0u) {
        return posed_start(load_PosedSurfaceRecord(surface), shape_draws(key), clock);
    }
    return find_start(stream, surface, key);
}
