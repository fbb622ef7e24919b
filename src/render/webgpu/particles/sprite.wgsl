// From a particle to the parallelogram and paint that a rasteriser draws.
//!include effect/bytecode.h
//!include effect/layer_records.h
//!include effect/records.h
//!include render/webgpu/lighting/environment.wgsl
//!include render/webgpu/lighting/sky_and_fog.wgsl
//!include render/webgpu/particles/particle.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/sprite_data.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/color.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/fog.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/hash.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/math/projection.wgsl
//!include shaders/particle/outline.wgsl
//!include shaders/particle/paint.wgsl
//!include shaders/particle/pose.wgsl
//!include shaders/particle/shade.wgsl
//!include shaders/particle/slots.wgsl

// A thinner sprite would twinkle as it crossed pixel centres, so it is widened and dimmed instead.
const kThinnestPixels = 1.5;

// What is sized in pixels, or points along its heading, is mirrored with its play but not stretched.
fn pose_of_shape(stream: StreamRecord, particle: Particle) -> Pose {
    var pose = particle.pose;
    if (has(stream.flags, StreamFlag_PixelSize) || stream.facing == Facing_Heading) { pose.stretch = sign(pose.stretch); }
    return pose;
}

// A stretched play's form of the right and up of a sprite that faces the camera, lies flat or stands upright. The first
// stays round, and the others stay level or upright.
fn stretched_facing(facing: u32, pose: Pose) -> mat2x3f {
    let signs = sign(pose.stretch);
    if (facing == Facing_Flat) {
        let level = vec3f(1.0, 0.0, 1.0);
        return mat2x3f(to_view(stretched_in_world(pose, kIdentity[0]) * level * signs.x), to_view(stretched_in_world(pose, -kIdentity[2]) * level * signs.z));
    }
    let right = vec3f(signs.x * signs.z, 0.0, 0.0);
    if (facing == Facing_Camera) { return mat2x3f(right, kUp * signs.y); }
    let right_in_world = vec3f(view.view[0].x, view.view[1].x, view.view[2].x);
    return mat2x3f(right * length(stretched_in_world(pose, normalize(right_in_world))), to_view(kUp) * signs.y * length(stretched_in_world(pose, kUp)));
}

// The particle's own axes in view space. They begin as its emitter's, or with Y along its velocity, and then take its turns.
fn body_axes(stream: StreamRecord, particle: Particle) -> mat3x3f {
    let own = particle.frame * mat3x3f(unit_or(stream.axis_x, kIdentity[0]), unit_or(stream.axis_y, kUp), unit_or(stream.axis_z, kIdentity[2]));
    let turn = particle.pose.rotation;
    let stretch = pose_of_shape(stream, particle).stretch;
    var axes = mat3x3f(rotate(turn, stretch * own[0]), rotate(turn, stretch * own[1]), rotate(turn, stretch * own[2]));
    if (stream.facing == Facing_Heading) {
        let ahead = unit_or(particle.body.velocity, axes[1]);
        let side = unit_or(cross(kUp, ahead), kIdentity[0]);
        axes = mat3x3f(side * handedness(particle.pose), ahead, cross(side, ahead));
    }
    for (var number = 0u; number < stream.turns; number++) {
        let values = slots[Slot_Turns / 4u + number];
        let half = cos_sin(values.w / 2.0);
        let further = vec4f(unit_or(values.xyz, kUp) * half.y, half.x);
        axes *= mat3x3f(rotate(further, kIdentity[0]), rotate(further, kUp), rotate(further, kIdentity[2]));
    }
    return mat3x3f(view.view[0].xyz, view.view[1].xyz, view.view[2].xyz) * axes;
}

// Whether the side that faces the camera is one that the look draws. `normal` points out of the front.
fn shows_side(look: LookRecord, point: vec3f, normal: vec3f) -> bool {
    return is_side_shown(look.sides, ray_to(view.projection, point), normal);
}

// Half the sprite's width and height, as vectors in view space.
fn sprite_axes(stream: StreamRecord, particle: Particle, center: vec3f, half: vec2f) -> mat2x3f {
    var right = vec3f(1.0, 0.0, 0.0);
    var up = kUp;
    switch (stream.facing) {
        case Facing_Flat: {
            right = to_view(right);
            up = to_view(vec3f(0.0, 0.0, -1.0));
        }
        case Facing_Upright: {
            up = to_view(kUp);
        }
        case Facing_Emitter, Facing_Heading: {
            let axes = body_axes(stream, particle);
            right = axes[0];
            up = -axes[2];
        }
        case Facing_Velocity: {
            let view_ray = select(unit_or(center, vec3f(0.0, 0.0, -1.0)), vec3f(0.0, 0.0, -1.0), view.projection[2].w == 0.0);
            let ahead = unit_or(to_view(particle.body.velocity), kUp);
            let side = unit_or(cross(view_ray, ahead), right);
            // Seen end on, it would vanish. It keeps as much length on the screen as it has height.
            let across = cross(side, view_ray);
            let shortfall = max(min(abs(half.x), abs(half.y)) - abs(half.x * dot(ahead, across)), 0.0);
            return mat2x3f(-(ahead * half.x + across * shortfall * sign(half.x)), side * half.y * handedness(particle.pose));
        }
        default: {}
    }
    if (is_stretched(particle.pose) && stream.facing < Facing_Velocity) {
        let stretched = stretched_facing(stream.facing, pose_of_shape(stream, particle));
        right = stretched[0];
        up = stretched[1];
    }
    let turn = cos_sin(scalar(Slot_Rotation));
    return mat2x3f((right * turn.x + up * turn.y) * half.x, (up * turn.x - right * turn.y) * half.y);
}

// An effect's colour as linear light.
fn light_of(color: vec3f, flags: u32) -> vec3f {
    let light = max(color, vec3f());
    return select(light, to_linear(light), has(flags, StreamFlag_SrgbNumbers));
}

// What the fog adds to the light from a point of view space, and the share of that light which gets through.
fn world_fog_at(flags: u32, point: vec3f) -> vec4f {
    if (environment.fog_density == 0.0) { return vec4f(0.0, 0.0, 0.0, 1.0); }
    let axes = mat3x3f(view.view[0].xyz, view.view[1].xyz, view.view[2].xyz);
    let view_ray = select(point, vec3f(0.0, 0.0, point.z), view.projection[2].w == 0.0);
    let to_eye = unit_or(-view_ray * axes, kUp);
    let clear = fog_transmittance(((point - view.view[3].xyz) * axes).y, to_eye, length(view_ray));
    return vec4f(select(fog_color_along(-to_eye), vec3f(), has(flags, StreamFlag_AddsLight)) * (1.0 - clear), clear);
}

// The same, with the host's fog too.
fn fog_at(flags: u32, point: vec3f) -> vec4f {
    let own = world_fog_at(flags, point);
    if (view.fog.y <= view.fog.x && view.fog.z == 0.0) { return own; }
    let share = depth_fog_share(view.fog.xyz, -point.z);
    return own * (1.0 - share) + vec4f(select(view.fog_color.rgb, vec3f(), has(flags, StreamFlag_AddsLight)) * share, 0.0);
}

// With brightness and fog, in the colour space of the target.
fn view_color(color: vec3f, flags: u32, fog: vec4f) -> vec3f {
    let light = fog.rgb + fog.a * clamp(light_of(color, flags) * scalar(Slot_Brightness), vec3f(), vec3f(65504.0));
    if (has(view.flags, ViewFlag_DisplaySpace)) { return to_display(light); }
    return light;
}

// The length on the screen of twice `axis`, at a point of clip space.
fn pixels_along(center: vec4f, axis: vec3f) -> f32 {
    let step = view.projection * vec4f(axis, 0.0);
    return length((step.xy * center.w - center.xy * step.w) * view.size) / max(center.w * center.w, 1e-20);
}

// Compute shaders have no derivatives, so every rasteriser takes one mip level from the sprite's size.
fn mip_level(look: LookRecord, center: vec4f, axes: mat2x3f) -> f32 {
    let pixels = vec2f(pixels_along(center, axes[0]), pixels_along(center, axes[1]));
    let texels = look.tile * abs(look.tiling) / max(pixels, vec2f(1e-6));
    return clamp(log2(max(texels.x, texels.y)), 0.0, look.last_level);
}

fn sprite_size(stream: StreamRecord, particle: Particle) -> vec2f {
    var size = vector(Slot_Size).xy * stream.sprite_scale;
    if (stream.facing == Facing_Velocity) { size.x += vector(Slot_Size).x * scalar(Slot_Stretch) * length(particle.body.velocity); }
    return size;
}

// The paint of the stream at `address`, all but its colours and its mip level.
fn common_paint(address: u32, particle: Particle) -> Paint {
    var paint = Paint();
    paint.look = address + kStreamRecordCells;
    let look = load_LookRecord(paint.look);
    if (has(look.flags, LookFlag_Textured | LookFlag_Layered)) {
        let frames = f32(look.frames);
        paint.frame = max(scalar(Slot_Frame) - frames * floor(scalar(Slot_Frame) / frames), 0.0);
    }
    let rises = look.kind == LookKind_Flame || has(look.flags, LookFlag_Distort);
    paint.scroll = fract(unit_random(particle.key, Salt_Scroll) + select(0.0, particle.age * kFlameCellsPerSecond / kNoisePeriod, rises));
    if (has(look.flags, LookFlag_Layered)) {
        let pan = u32(scalar(Slot_Pan) * 65536.0);
        paint.scroll = f32((pan >> 4u) & 4095u) / 4096.0;
        paint.frame = floor(paint.frame * 256.0) / 256.0 + f32(kMaxLayeredFrames * (pan & 15u));
    }
    paint.shift = vector(Slot_Scroll).xy;
    paint.dissolve = saturate(scalar(Slot_Dissolve));
    if (has(look.flags, LookFlag_Distort)) { paint.distortion = min(abs(scalar(Slot_Distortion)) * particle.pose.scale, 1e4); } else { paint.faded = -scalar(Slot_Distortion); }
    return paint;
}

// Its look is zero if there is nothing to draw.
fn make_sprite(address: u32, particle: Particle) -> SpriteData {
    let stream = load_StreamRecord(address);
    var paint = common_paint(address, particle);
    let look = load_LookRecord(paint.look);
    let solid = has(look.flags, LookFlag_Opaque | LookFlag_Premultiplied) || look.cutoff > 0.0;
    paint.opacity = saturate(scalar(Slot_Opacity));

    var center = (view.view * vec4f(particle.body.position, 1.0)).xyz;
    let clip = view.projection * vec4f(center, 1.0);
    let pixel = pixel_at(center);
    var size = sprite_size(stream, particle);
    if (size.x * size.y == 0.0 || (paint.opacity == 0.0 && !solid)) { return SpriteData(); }
    if (has(stream.flags, StreamFlag_PixelSize)) {
        size *= pixel;
    } else {
        size *= particle.pose.scale;
        let widening = select(max(kThinnestPixels * pixel / abs(size), vec2f(1.0)), vec2f(1.0), solid);
        size *= widening;
        paint.opacity /= widening.x * widening.y;
    }
    let axes = sprite_axes(stream, particle, center, size / 2.0);
    center -= axes * stream.pivot;
    if (!is_bounded(center) || !is_bounded(axes[0]) || !is_bounded(axes[1]) || !shows_side(look, center, cross(axes[0], axes[1]) * handedness(particle.pose))) { return SpriteData(); }

    let fog = fog_at(stream.flags, center);
    paint.color = view_color(vector(Slot_Color), stream.flags, fog);
    if (has(look.flags, LookFlag_Tones)) {
        paint.core = view_color(vector(Slot_Core), stream.flags, fog);
        paint.outer = view_color(vector(Slot_Outer), stream.flags, fog);
    }
    if (has(look.flags, LookFlag_Textured | LookFlag_Layered)) { paint.level = mip_level(look, clip, axes); }
    return pack_sprite(center, axes, paint);
}
