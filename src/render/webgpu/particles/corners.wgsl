// Ribbon segments and mesh triangles. Each is gathered one corner at a time, and then packed into a SpriteData.
//!include effect/bytecode.h
//!include effect/records.h
//!include render/webgpu/particles/particle.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/sprite.wgsl
//!include render/webgpu/particles/sprite_data.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/math/projection.wgsl
//!include shaders/particle/outline.wgsl
//!include shaders/particle/pose.wgsl
//!include shaders/particle/slots.wgsl

// At a sharp bend, a join is at most this many times as wide as its ribbon.
const kLongestMitre = 2.0;

struct Corners {
    places: mat3x3f,  // In view space.
    colors: mat3x4f,
    details: vec3u,  // A triangle's normals, or the X and Y of the way across a segment's ends.
    across_z: vec2f,
    along: vec2f,
}

fn set_corner(corners: ptr<function, Corners>, end: u32, place: vec3f, color: vec4f, details: u32) {
    let is_end = vec3u(0u, 1u, 2u) == vec3u(end);
    let places = (*corners).places;
    let colors = (*corners).colors;
    (*corners).places = mat3x3f(select(places[0], place, is_end.x), select(places[1], place, is_end.y), select(places[2], place, is_end.z));
    (*corners).colors = mat3x4f(select(colors[0], color, is_end.x), select(colors[1], color, is_end.y), select(colors[2], color, is_end.z));
    (*corners).details = select((*corners).details, vec3u(details), is_end);
}

// The direction on the screen of a small step from `point`. Both are in view space.
fn screen_direction(point: vec3f, step: vec3f) -> vec2f {
    let seen = select(step.xy - point.xy * step.z / min(point.z, -1e-6), step.xy, view.projection[2].w == 0.0);
    return unit_or(vec3f(seen, 0.0), vec3f()).xy;
}

// Both segments at a point work out the same way across it, so they meet with no gap or overlap.
fn add_segment_end(corners: ptr<function, Corners>, stream: StreamRecord, particle: Particle, own_axes: mat3x3f, end: u32) {
    let point = (view.view * vec4f(particle.body.position, 1.0)).xyz;
    let arriving = screen_direction(point, to_view(particle.body.position - particle.joint.before));
    let leaving = screen_direction(point, to_view(particle.joint.after - particle.body.position));
    let ahead = unit_or(vec3f(arriving + leaving, 0.0), vec3f(leaving, 0.0)).xy;
    let mitre = 1.0 / max(max(dot(ahead, arriving), dot(ahead, leaving)), 1.0 / kLongestMitre);

    let pixel = pixel_at(point);
    let width = abs(scalar(Slot_Size)) * select(particle.pose.scale, pixel, has(stream.flags, StreamFlag_PixelSize));
    let drawn = max(width, kThinnestPixels * pixel);
    let color = vec4f(view_color(vector(Slot_Color), stream.flags, fog_at(stream.flags, point)), saturate(scalar(Slot_Opacity)) * width / max(drawn, 1e-20));
    var across = vec3f(-ahead.y, ahead.x, 0.0) * min(drawn * mitre / 2.0, 6e4);
    if (stream.facing == Facing_Swept) { across = own_axes * vector(Slot_Turns) * min(drawn / 2.0, 6e4); }
    set_corner(corners, end, point, color, pack2x16float(across.xy));
    (*corners).across_z = select((*corners).across_z, across.zz, vec2u(0u, 1u) == vec2u(end));
    (*corners).along = select((*corners).along, vec2f(particle.joint.u), vec2u(0u, 1u) == vec2u(end));
}

// From a mesh's own space to the view's, without the particle's position.
fn mesh_axes(stream: StreamRecord, particle: Particle, own_axes: mat3x3f, center: vec3f) -> mat3x3f {
    let scale = select(particle.pose.scale, pixel_at(center), has(stream.flags, StreamFlag_PixelSize));
    if (stream.facing >= Facing_Emitter) {
        let size = vector(Slot_Size) * scale;
        var axes = own_axes;
        if (stream.facing == Facing_Beam) {
            let ahead = unit_or(own_axes * vector(Slot_Turns), kIdentity[0]);
            let side = unit_or(cross(ray_to(view.projection, center), ahead), kUp);
            axes = mat3x3f(ahead, side, cross(ahead, side));
        }
        return mat3x3f(axes[0] * size.x, axes[1] * size.y, axes[2] * size.z);
    }
    let flat = sprite_axes(stream, particle, center, sprite_size(stream, particle) * scale);
    return mat3x3f(flat[0], flat[1], unit_or(cross(flat[0], flat[1]), vec3f()) * vector(Slot_Size).z * scale * handedness(particle.pose));
}

fn add_triangle_corner(corners: ptr<function, Corners>, stream: StreamRecord, particle: Particle, own_axes: mat3x3f, corner: CornerRecord, end: u32) {
    let center = (view.view * vec4f(particle.body.position, 1.0)).xyz;
    let axes = mesh_axes(stream, particle, own_axes, center);
    let point = center + axes * (corner.position - vec3f(stream.pivot / 2.0, 0.0));
    let own = unpack4x8unorm(corner.color);
    let color = vec4f(view_color(vector(Slot_Color) * own.rgb, stream.flags, fog_at(stream.flags, point)), saturate(scalar(Slot_Opacity) * own.a));
    set_corner(corners, end, point, color, pack_normal(mesh_normal(axes, corner)));
    (*corners).along.x = sign(determinant(axes));
}

// `shape` is LookFlag_Segment or LookFlag_Triangle.
fn add_corner(corners: ptr<function, Corners>, stream: StreamRecord, particle: Particle, shape: u32, corner: CornerRecord, end: u32) {
    var own_axes = kIdentity;
    if (stream.facing >= Facing_Emitter) { own_axes = body_axes(stream, particle); }
    if (shape == LookFlag_Triangle) { add_triangle_corner(corners, stream, particle, own_axes, corner, end); } else { add_segment_end(corners, stream, particle, own_axes, end); }
}

// The result's look is zero if there is nothing to draw. `first_corner` is the address of a triangle's CornerRecords.
fn finish_corners(address: u32, particle: Particle, corners: Corners, first_corner: u32) -> SpriteData {
    let paint = common_paint(address, particle);
    let look = load_LookRecord(paint.look);
    let colors = transpose(corners.colors);
    let places = corners.places;
    let solid = has(look.flags, LookFlag_Opaque) || look.cutoff > 0.0;
    if ((all(colors[3] == vec3f()) && !solid) || !is_bounded(places[0]) || !is_bounded(places[1]) || !is_bounded(places[2])) { return SpriteData(); }

    var sprite = pack_sprite(places[0], mat2x3f(places[1], places[2]), paint);
    let peaks = max(colors[0], max(colors[1], colors[2]));
    let scale = vec4f(vec3f(max(max(peaks.x, peaks.y), max(peaks.z, 1e-20))), 1.0);
    sprite.more_color = vec4u(bitcast<u32>(scale.x), pack4x8unorm(sqrt(corners.colors[0] / scale)),
                              pack4x8unorm(sqrt(corners.colors[1] / scale)), pack4x8unorm(sqrt(corners.colors[2] / scale)));
    if (has(look.flags, LookFlag_Segment)) {
        sprite.details = vec4u(sprite.details.xy, corners.details.xy);
        sprite.up = vec3f(corners.along, 0.0);
        sprite.color = pack2x16float(corners.across_z);
        return sprite;
    }
    if (!shows_side(look, places[0], cross(places[1] - places[0], places[2] - places[0]) * corners.along.x)) { return SpriteData(); }
    sprite.color = first_corner;
    sprite.details = vec4u(sprite.details.xy, corners.details.x | (corners.details.y << 16u), corners.details.z);
    return sprite;
}
