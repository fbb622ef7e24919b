// Vectors, rotations and projections. A rotation is a unit quaternion (x, y, z, w).

const kUp = vec3f(0.0, 1.0, 0.0);
const kIdentity = mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
// A triangle whose vertices are all at this point of clip space is not drawn.
const kNowhere = vec4f(0.0, 0.0, -1.0, 1.0);

fn rotate(rotation: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

fn unrotate(rotation: vec4f, v: vec3f) -> vec3f {
    return rotate(vec4f(-rotation.xyz, rotation.w), v);
}

fn matrix_of(rotation: vec4f) -> mat3x3f {
    return mat3x3f(rotate(rotation, kIdentity[0]), rotate(rotation, kUp), rotate(rotation, kIdentity[2]));
}

// The inverse of `matrix_of`. Each candidate is the rotation times one of its own parts, and the largest rounds least.
fn rotation_of(m: mat3x3f) -> vec4f {
    let skew = vec3f(m[1].z - m[2].y, m[2].x - m[0].z, m[0].y - m[1].x);
    let trace = m[0].x + m[1].y + m[2].z;
    var sums = m + transpose(m) + kIdentity * (1.0 - trace);
    var best = vec4f(skew, 1.0 + trace);
    for (var axis = 0; axis < 3; axis++) {
        let candidate = vec4f(sums[axis], skew[axis]);
        if (dot(candidate, candidate) > dot(best, best)) { best = candidate; }
    }
    return normalize(best);
}

// Of an angle in whole turns.
fn cos_sin(turns: f32) -> vec2f {
    let angle = (turns - round(turns)) * 6.28318530718;
    return vec2f(cos(angle), sin(angle));
}

// Normalises `v`, or gives `fallback` if it is too short to have a direction.
fn unit_or(v: vec3f, fallback: vec3f) -> vec3f {
    let square = dot(v, v);
    return select(fallback, v * inverseSqrt(max(square, 1e-30)), square > 1e-30);
}

// Spherical interpolation between two rotations, by the shorter arc.
fn slerp(start: vec4f, end: vec4f, share: f32) -> vec4f {
    let cosine = dot(start, end);
    var weights = vec2f(1.0 - share, share);
    if (abs(cosine) < 0.9995) { weights = sin(weights * acos(abs(cosine))); }
    return normalize(start * weights.x + end * select(weights.y, -weights.y, cosine < 0.0));
}

// The point of view space that projection `p` puts at `point` of clip space, `depth` metres ahead of the camera.
fn unproject(p: mat4x4f, point: vec2f, depth: f32) -> vec3f {
    let w = p[3].w - p[2].w * depth;
    return vec3f((point * w + p[2].xy * depth - p[3].xy) / vec2f(p[0].x, p[1].y), -depth);
}

// Maps a direction to a point of the square from -1 to 1.
fn octahedral_encode(normal: vec3f) -> vec2f {
    let n = normal / dot(abs(normal), vec3f(1.0));
    return select(n.xy, (1.0 - abs(n.yx)) * select(vec2f(-1.0), vec2f(1.0), n.xy >= vec2f()), n.z < 0.0);
}

fn octahedral_decode(n: vec2f) -> vec3f {
    let z = 1.0 - abs(n.x) - abs(n.y);
    return normalize(vec3f(n - sign(n) * max(-z, 0.0), z));
}

// Whether every part is below 1e18 in size, and so no NaN or infinity. It compares bits, since compilers may assume
// that floats are finite.
fn is_bounded(v: vec3f) -> bool {
    return all((bitcast<vec3u>(v) & vec3u(0x7fffffffu)) < vec3u(bitcast<u32>(1e18f)));
}
