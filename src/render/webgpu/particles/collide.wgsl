// Where a step first meets a collider. Its whole path is tested, so no speed can tunnel. A particle that begins inside
// is pushed out.
//!include effect/bytecode.h
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/pool.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/particle/fields.wgsl
//!include shaders/particle/pose.wgsl
//!include shaders/particle/slots.wgsl

struct Contact {
    share: f32,  // Of the step. Above 1 if there is none.
    point: vec3f,
    normal: vec3f,
}

const kNoContact = Contact(2.0, vec3f(), vec3f());

fn collide_plane(point: vec3f, normal: vec3f, start: vec3f, end: vec3f, radius: f32) -> Contact {
    let heights = vec2f(dot(start - point, normal), dot(end - point, normal)) - radius;
    if (heights.y >= 0.0 || heights.y >= heights.x) { return kNoContact; }
    let share = saturate(heights.x / (heights.x - heights.y));
    return Contact(share, mix(start, end, share) - normal * min(heights.x, 0.0), normal);
}

fn collide_sphere(center: vec3f, radius: f32, start: vec3f, end: vec3f) -> Contact {
    let offset = start - center;
    let way = end - start;
    let approach = -dot(offset, way);
    let outside = dot(offset, offset) - radius * radius;
    let margin = approach * approach - dot(way, way) * outside;
    if (approach <= 0.0 || margin < 0.0) { return kNoContact; }
    let share = max((approach - sqrt(margin)) / dot(way, way), 0.0);
    let normal = unit_or(offset + way * share, kUp);
    return Contact(share, center + normal * radius, normal);
}

// A box round the origin, along the axes.
fn collide_box(half: vec3f, start: vec3f, end: vec3f) -> Contact {
    let way = select(end - start, vec3f(1e-20), abs(end - start) < vec3f(1e-20));
    let entries = (-sign(way) * half - start) / way;
    let exits = (sign(way) * half - start) / way;
    let entry = max(entries.x, max(entries.y, entries.z));
    let exit = min(exits.x, min(exits.y, exits.z));
    if (entry > exit || exit <= 0.0) { return kNoContact; }
    let point = start + way * max(entry, 0.0);
    let gaps = abs(point) - half;
    let nearest = select(select(vec3f(0.0, 0.0, 1.0), vec3f(0.0, 1.0, 0.0), gaps.y >= gaps.z), vec3f(1.0, 0.0, 0.0), gaps.x > max(gaps.y, gaps.z));
    let normal = nearest * select(vec3f(1.0), vec3f(-1.0), point < vec3f());
    if (dot(normal, way) >= 0.0) { return kNoContact; }
    return Contact(max(entry, 0.0), point - normal * dot(gaps, nearest), normal);
}

fn depth_map_matrix(address: u32) -> mat4x4f {
    return mat4x4f(bitcast<vec4f>(pool_cell(address)), bitcast<vec4f>(pool_cell(address + 1u)), bitcast<vec4f>(pool_cell(address + 2u)), bitcast<vec4f>(pool_cell(address + 3u)));
}

// The point that a texel of the depth map shows, in the space of the view that it was taken from.
fn depth_map_point(projection: mat4x4f, texel: vec2i) -> vec3f {
    let size = vec2u(kDepthMapWidth, kDepthMapHeight);
    let held = vec2u(clamp(texel, vec2i(), vec2i(size) - 1));
    let number = held.y * size.x + held.x;
    let depth = bitcast<f32>(pool_cell(view.depth_map + kDepthMapHeaderCells + number / 4u)[number % 4u]);
    let point = ((vec2f(held) + 0.5) / vec2f(size) - 0.5) * vec2f(2.0, -2.0);
    let p = projection;
    return vec3f((point * (p[3].w - p[2].w * depth) + p[2].xy * depth - p[3].xy) / vec2f(p[0].x, p[1].y), -depth);
}

// A tangent from whichever neighbouring texel is closer in depth, and so more surely on the same surface.
fn depth_map_tangent(projection: mat4x4f, texel: vec2i, here: vec3f, step: vec2i) -> vec3f {
    let ahead = depth_map_point(projection, texel + step) - here;
    let behind = here - depth_map_point(projection, texel - step);
    return select(behind, ahead, abs(ahead.z) < abs(behind.z) || all(behind == vec3f()));
}

// The surface that the depth map shows at the step's end counts as a plane, unless the step began more than
// `thickness` behind it. The step is in the stretched space of the play.
fn collide_depth(pose: Pose, thickness: f32, start: vec3f, end: vec3f, radius: f32) -> Contact {
    if (view.depth_map == 0u) { return kNoContact; }
    let camera = depth_map_matrix(view.depth_map);
    let projection = depth_map_matrix(view.depth_map + 4u);
    let seen_end = camera * vec4f(to_world(pose, end / pose.stretch), 1.0);
    let clip = projection * seen_end;
    if (clip.w <= 0.0 || any(abs(clip.xy) >= clip.ww)) { return kNoContact; }
    let texel = vec2i((clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * vec2f(f32(kDepthMapWidth), f32(kDepthMapHeight)));
    let surface = depth_map_point(projection, texel);
    if (surface.z < -1e15) { return kNoContact; }

    let facing = unit_or(cross(depth_map_tangent(projection, texel, surface, vec2i(0, 1)), depth_map_tangent(projection, texel, surface, vec2i(1, 0))), vec3f(0.0, 0.0, 1.0));
    let axes = mat3x3f(camera[0].xyz, camera[1].xyz, camera[2].xyz);
    let normal = unrotate(pose.rotation, facing * axes);
    let point = end + unrotate(pose.rotation, (surface - seen_end.xyz) * axes) / pose.scale;
    if (dot(start - point, normal) < -thickness) { return kNoContact; }
    return collide_plane(point, normal, start, end, radius);
}

fn collide_shape(collider: Affector, pose: Pose, start: vec3f, end: vec3f) -> Contact {
    let radius = scalar(Slot_Radius);
    switch (collider.record.kind) {
        case AffectorKind_Plane: { return collide_plane(collider.position, unit_or(collider.direction, kUp), start, end, radius); }
        case AffectorKind_Sphere: { return collide_sphere(collider.position, abs(collider.amount) * collider.scale + radius, start, end); }
        case AffectorKind_Depth: { return collide_depth(pose, collider.amount, start, end, radius); }
        case AffectorKind_Box: {
            let turn = collider.record.rotation;
            var axes = mat3x3f(rotate(turn, kIdentity[0]), rotate(turn, kIdentity[1]), rotate(turn, kIdentity[2]));
            if (collider.record.in_world != 0u) {
                axes = mat3x3f(unrotate(pose.rotation, axes[0]), unrotate(pose.rotation, axes[1]), unrotate(pose.rotation, axes[2]));
            }
            let stretch = pose.stretch / collider.stretch;
            let padding = radius * vec3f(length(axes[0] / stretch), length(axes[1] / stretch), length(axes[2] / stretch));
            let contact = collide_box(abs(collider.direction) * collider.scale / 2.0 + padding, (start - collider.position) * axes, (end - collider.position) * axes);
            return Contact(contact.share, collider.position + axes * contact.point, axes * contact.normal);
        }
        default: { return kNoContact; }
    }
}

// The play's own spheres and boxes are stretched with it. All else is met once its space is stretched, where the world's
// shapes and the particle's radius are true.
fn collide(given: Affector, pose: Pose, start: vec3f, end: vec3f) -> Contact {
    var collider = given;
    let is_own_plane = collider.record.kind == AffectorKind_Plane && collider.record.in_world == 0u;
    if (is_own_plane || collider.record.kind == AffectorKind_Depth) {
        collider.stretch = pose.stretch;
        collider.position *= pose.stretch;
        collider.direction /= pose.stretch;
    }
    let contact = collide_shape(collider, pose, start * collider.stretch, end * collider.stretch);
    if (contact.share > 1.0) { return contact; }
    return Contact(contact.share, contact.point / collider.stretch, unit_or(contact.normal * collider.stretch, kUp));
}
