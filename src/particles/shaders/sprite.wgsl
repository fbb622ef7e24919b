// From a particle to the parallelogram and paint that both rasterisers draw.
//!include core/color.wgsl
//!include particles/shaders/shade.wgsl

// A thinner sprite would twinkle as it crossed pixel centres, so it is widened and dimmed instead.
const kThinnestPixels = 1.5;
const kFlameCellsPerSecond = 3.0;

fn to_view(direction: vec3f) -> vec3f {
    return (view.view * vec4f(direction, 0.0)).xyz;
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
        case Facing_Emitter: {
            right = to_view(rotate(particle.pose.rotation, unit_or(stream.axis_x, right)));
            up = to_view(rotate(particle.pose.rotation, unit_or(-stream.axis_z, up)));
        }
        case Facing_Velocity: {
            let sight = select(unit_or(center, vec3f(0.0, 0.0, -1.0)), vec3f(0.0, 0.0, -1.0), view.projection[2].w == 0.0);
            let ahead = unit_or(to_view(particle.body.velocity), kUp);
            let side = unit_or(cross(sight, ahead), right);
            // Seen end on, it would vanish. It keeps as much length on the screen as it has height.
            let across = cross(side, sight);
            let shortfall = max(min(abs(half.x), abs(half.y)) - abs(half.x * dot(ahead, across)), 0.0);
            return mat2x3f(-(ahead * half.x + across * shortfall * sign(half.x)), side * half.y);
        }
        default: {}
    }
    let turn = bearing(scalar(Slot_Rotation));
    return mat2x3f((right * turn.x + up * turn.y) * half.x, (up * turn.x - right * turn.y) * half.y);
}

// In the numbers that the view blends.
fn view_color(color: vec3f, flags: u32) -> vec3f {
    var light = max(color, vec3f());
    if (has(flags, StreamFlag_SrgbNumbers)) { light = to_linear(light); }
    light = clamp(light * scalar(Slot_Brightness), vec3f(), vec3f(65504.0));
    if (has(view.flags, ViewFlag_DisplaySpace)) { return to_display(light); }
    return light;
}

// Compute shaders have no derivatives, so both rasterisers take one mip level from the sprite's size.
fn mip_level(look: LookRecord, center: vec4f, axes: mat2x3f) -> f32 {
    var pixels = vec2f();
    for (var axis = 0; axis < 2; axis++) {
        let step = view.projection * vec4f(axes[axis], 0.0);
        pixels[axis] = length((step.xy * center.w - center.xy * step.w) * view.size) / max(center.w * center.w, 1e-20);
    }
    let texels = look.tile / max(pixels, vec2f(1e-6));
    return clamp(log2(max(texels.x, texels.y)), 0.0, look.last_level);
}

// False for NaNs and infinities too, by their bits, since compilers may assume that floats are finite.
fn usable(v: vec3f) -> bool {
    return all((bitcast<vec3u>(v) & vec3u(0x7fffffffu)) < vec3u(bitcast<u32>(1e18f)));
}

// Its look is zero if there is nothing to draw.
fn make_sprite(address: u32, particle: Particle) -> SpriteData {
    let stream = load_StreamRecord(address);
    var paint = Paint();
    paint.look = address + kStreamRecordCells;
    let look = load_LookRecord(paint.look);
    let solid = has(look.flags, LookFlag_Opaque) || look.cutoff > 0.0;
    paint.opacity = saturate(scalar(Slot_Opacity));

    var center = (view.view * vec4f(particle.body.position, 1.0)).xyz;
    let clip = view.projection * vec4f(center, 1.0);
    let pixel = 2.0 * max(clip.w, 0.0) / (abs(view.projection[1].y) * view.size.y);
    var size = vector(Slot_Size).xy * stream.sprite_scale;
    if (stream.facing == Facing_Velocity) { size.x += vector(Slot_Size).x * scalar(Slot_Stretch) * length(particle.body.velocity); }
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
    if (!usable(center) || !usable(axes[0]) || !usable(axes[1])) { return SpriteData(); }

    paint.color = view_color(vector(Slot_Color), stream.flags);
    if (has(look.flags, LookFlag_Tones)) {
        paint.core = view_color(vector(Slot_Core), stream.flags);
        paint.outer = view_color(vector(Slot_Outer), stream.flags);
    }
    if (has(look.flags, LookFlag_Textured)) {
        paint.level = mip_level(look, clip, axes);
        let frames = f32(look.frames);
        paint.frame = max(scalar(Slot_Frame) - frames * floor(scalar(Slot_Frame) / frames), 0.0);
    }
    let scrolled = select(0.0, particle.age * kFlameCellsPerSecond / kNoisePeriod, look.kind == LookKind_Flame);
    paint.scroll = fract(unit_random(particle.key, Salt_Scroll) + scrolled);
    return pack_sprite(center, axes, paint);
}
