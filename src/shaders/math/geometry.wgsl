// Small helpers that any shader may want.

fn has(flags: u32, flag: u32) -> bool {
    return (flags & flag) != 0u;
}

fn rotate(rotation: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

// (cos, sin) of an angle in turns.
fn bearing(turns: f32) -> vec2f {
    let angle = (turns - round(turns)) * 6.28318530718;
    return vec2f(cos(angle), sin(angle));
}

fn unit_or(v: vec3f, fallback: vec3f) -> vec3f {
    let square = dot(v, v);
    return select(fallback, v * inverseSqrt(max(square, 1e-30)), square > 1e-30);
}

// At a steady speed, by the shorter way.
fn turn_toward(start: vec4f, end: vec4f, share: f32) -> vec4f {
    let cosine = dot(start, end);
    var weights = vec2f(1.0 - share, share);
    if (abs(cosine) < 0.9995) { weights = sin(weights * acos(abs(cosine))); }
    return normalize(start * weights.x + end * select(weights.y, -weights.y, cosine < 0.0));
}

// Where a point of clip space lies in view space, at a depth.
fn unproject(p: mat4x4f, point: vec2f, depth: f32) -> vec3f {
    let w = p[3].w - p[2].w * depth;
    return vec3f((point * w + p[2].xy * depth - p[3].xy) / vec2f(p[0].x, p[1].y), -depth);
}

// Folds the sphere onto the square from -1 to 1.
fn fold_normal(normal: vec3f) -> vec2f {
    let n = normal / dot(abs(normal), vec3f(1.0));
    return select(n.xy, (1.0 - abs(n.yx)) * select(vec2f(-1.0), vec2f(1.0), n.xy >= vec2f()), n.z < 0.0);
}

fn unfold_normal(n: vec2f) -> vec3f {
    let z = 1.0 - abs(n.x) - abs(n.y);
    return normalize(vec3f(n - sign(n) * max(-z, 0.0), z));
}
