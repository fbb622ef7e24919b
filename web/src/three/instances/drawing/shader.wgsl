// Where a vertex of an instance goes, as a function for a three.js material to call. scripts/three_shader.ts translates
// it. The folder data/ has the twin of each part on the CPU.
//!include shaders/math/easing.wgsl
//!include shaders/math/geometry.wgsl

// A record's texels. The first three are its matrix's rows, and the last three only a model has.
const kColor = 4u;  // With the flags, and above them the address of its tweens in the pool.
const kClip = 5u;
const kOldClip = 6u;
const kFade = 7u;  // Its start and rate; in W, a bit for each part whose visibility is not the model's.

const kMoving = 2u;
const kPulses = 256u;
const kWaits = 512u;

const kWeightsPerSlot = 12u;

// What a mesh is. Each material is compiled for one kind, so it has no code for the others.
const kPlain = 0u;
const kSkinned = 2u;
const kMorphed = 4u;

// The script drops the bodies of these. A list begins with the start of each of its runs.
fn host_listed(at: u32) -> u32 { return 0u; }
fn host_record(at: u32) -> vec4u { return vec4u(); }
fn host_pool(at: u32) -> vec4u { return vec4u(); }

struct Placed {
    matrix: mat4x4f,
    normal: mat3x3f,
    color: vec3f,
    id: u32,
}

fn pool_floats(at: u32) -> vec4f { return bitcast<vec4f>(host_pool(at)); }

fn record_floats(at: u32) -> vec4f { return bitcast<vec4f>(host_record(at)); }

// Of a track of a tween: a start, a target and a timing.
fn tweened(track: u32, now: u32, turns: bool) -> vec4f {
    let timing = host_pool(track + 2u);
    let start = pool_floats(track);
    let ticks = now - timing.x;
    if (timing.w == 0u || (i32(ticks) < 0 && (timing.z & kWaits) != 0u)) { return start; }
    var progress = 1.0 - abs(f32((ticks * timing.y) >> 8u) / 8388608.0 - 1.0);
    if ((timing.z & kPulses) == 0u) { progress = min(f32(ticks) * bitcast<f32>(timing.y), 1.0); }
    let share = ease(timing.z & 255u, progress);
    let end = pool_floats(track + 1u);
    if (turns) { return slerp(start, end, share); }
    return start + (end - start) * share;
}

// Motion vectors ask for a time just before a start.
fn ticks_since(start: u32, now: u32) -> f32 { return f32(now - start + 65536u) - 65536.0; }

// The rows of a vertex's matrix in one play of a clip. A header of 0 names the rest pose.
fn posed(play: vec4u, rest: u32, now: u32, slots: vec4u, weights: vec4f) -> mat3x4f {
    let clip = host_pool(select(play.z >> 1u, rest, play.z == 0u));
    var progress = f32((play.w + (now - play.x) * play.y) >> 8u) / 16777216.0;
    if ((play.z & 1u) == 0u) {
        progress = clamp(bitcast<f32>(play.w) + ticks_since(play.x, now) * bitcast<f32>(play.y), 0.0, 1.0);
    }
    let frame = min(u32(progress * f32(clip.y)), clip.y - 1u);
    let share = progress * f32(clip.y) - f32(frame);
    var rows = mat3x4f();
    for (var part = 0u; part < 8u; part++) {
        let weight = weights[part >> 1u] * select(1.0 - share, share, (part & 1u) == 1u);
        if (weight != 0.0) {
            let at = clip.x + (frame + (part & 1u)) * clip.z + 3u * slots[part >> 1u];
            rows += mat3x4f(pool_floats(at), pool_floats(at + 1u), pool_floats(at + 2u)) * weight;
        }
    }
    return rows;
}

fn from_rows(rows: mat3x4f) -> mat4x4f {
    return transpose(mat4x4f(rows[0], rows[1], rows[2], vec4f(0.0, 0.0, 0.0, 1.0)));
}

// To one point, and one so far off that it is not drawn as a point either.
fn banished() -> mat3x4f { return mat3x4f(vec4f(0.0, 0.0, 0.0, 1e12), vec4f(), vec4f()); }

fn normal_matrix(m: mat4x4f) -> mat3x3f {
    let x = cross(m[1].xyz, m[2].xyz);
    let volume = dot(m[0].xyz, x);
    return mat3x3f(x, cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz)) * select(1.0 / volume, 1.0, abs(volume) < 1e-30);
}

// `draw` has, by its columns, as draw.ts fills them:
// the list's run, the mesh's first slot, its copies, and -1 if three.js mirrors the draw;
// the time's upper and lower 16 bits, the ticks since the last frame, and a record's texels;
// the bits of the parts that the mesh belongs to, those of the parts that the model hides, and the rest pose's header;
// the address of the morph targets that clips move, their number, and the first slot of their weights.
fn place(number: u32, vertex: u32, draw: mat4x4f, kind: u32, joints: vec4u, weights: vec4f, is_before: bool) -> Placed {
    let mesh = vec3u(draw[0].xyz);
    let times = vec4u(draw[1]);
    let parts = vec3u(draw[2].xyz);
    let now = (times.x << 16u) + times.y - select(0u, times.z, is_before);
    let listed = host_listed(host_listed(mesh.x) + number / mesh.z);
    let id = listed & 0x7fffffffu;
    let record = id * times.w;
    let flags = host_record(record + kColor).w;
    var color = record_floats(record + kColor).xyz;
    var matrix = from_rows(mat3x4f(record_floats(record), record_floats(record + 1u), record_floats(record + 2u)));

    let block = flags >> 2u;
    if (block != 0u) {
        // The channels take turns, so that there is one copy of the code.
        var values = mat4x4f();
        for (var channel = 0u; channel < 4u; channel++) {
            values = mat4x4f(values[1], values[2], values[3], tweened(block + 3u * channel, now, channel == 1u));
        }
        if (host_pool(block + 11u).w != 0u) { color = values[3].xyz; }
        if ((flags & kMoving) != 0u) {
            matrix = mat4x4f(vec4f(rotate(values[1], vec3f(values[2].x, 0.0, 0.0)), 0.0),
                             vec4f(rotate(values[1], vec3f(0.0, values[2].y, 0.0)), 0.0),
                             vec4f(rotate(values[1], vec3f(0.0, 0.0, values[2].z)), 0.0), vec4f(values[0].xyz, 1.0));
        }
    }
    matrix = from_rows(mat3x4f(draw[0].w, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0)) * matrix;
    if (id != listed) { matrix = from_rows(banished()); }
    if (kind == kPlain) { return Placed(matrix, normal_matrix(matrix), color, id); }

    let fade = host_record(record + kFade);
    let morphs = select(vec3u(), vec3u(draw[3].xyz), (kind & kMorphed) != 0u);
    let targets = morphs.x + vertex * (1u + 2u * morphs.y);
    let is_shown = ((fade.w ^ parts.y) & parts.x) == 0u;
    var rows = banished();
    var shift = vec3f();
    var turn = vec3f();
    // Each slot of morph weights takes a turn, and then the joints do, so that there is one copy of the code.
    for (var first = 0u; is_shown && first < morphs.y + kWeightsPerSlot; first += kWeightsPerSlot) {
        let is_joints = first >= morphs.y;
        let slots = select(vec4u(morphs.z + first / kWeightsPerSlot), joints + mesh.y + number % mesh.z, is_joints);
        rows = mat3x4f();
        var share = select(clamp(ticks_since(fade.x, now) * bitcast<f32>(fade.y), 0.0, 1.0), 1.0, fade.y == 0u);
        for (var clip = kClip; clip <= kOldClip; clip++) {
            if (share > 0.0) {
                rows += posed(host_record(record + clip), parts.z, now, slots, select(vec4f(1.0, 0.0, 0.0, 0.0), weights, is_joints)) * share;
            }
            share = 1.0 - share;
        }
        for (var at = first; at < min(first + kWeightsPerSlot, morphs.y); at++) {
            let weight = rows[(at - first) / 4u][at % 4u];
            if (weight != 0.0) {
                shift += pool_floats(targets + 2u * at + 1u).xyz * weight;
                turn += pool_floats(targets + 2u * at + 2u).xyz * weight;
            }
        }
    }
    var pose = from_rows(rows);
    pose[3] = pose * vec4f(shift, 1.0);
    var normal = normal_matrix(matrix * pose);
    if ((kind & kSkinned) != 0u) { normal = normal_matrix(matrix) * mat3x3f(pose[0].xyz, pose[1].xyz, pose[2].xyz); }
    if (morphs.y != 0u) {
        // The pool has the vertex's normal over its squared length, so this matrix adds `turn` to that normal.
        let own = pool_floats(targets);
        turn = normal * turn;
        normal += mat3x3f(turn * own.x, turn * own.y, turn * own.z);
    }
    return Placed(matrix * pose, normal, color, id);
}

// For the translator, which wants an entry point.
@vertex
fn vertex_stage(@builtin(instance_index) number: u32) -> @builtin(position) vec4f {
    return place(number, number, mat4x4f(), number, vec4u(), vec4f(), false).matrix[0];
}
