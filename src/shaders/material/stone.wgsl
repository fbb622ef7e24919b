// Procedural masonry. Each detail is averaged over the pixel, and fades to its mean before it could shimmer.
//!include runtime/scenery/records.h
//!include shaders/material/maps.wgsl
//!include shaders/math/hash.wgsl

struct StoneFace {
    color: vec3f,  // sRGB.
    slope: vec2f,  // The way in which the normal leans.
    mortar: f32,
}

fn cell_key(cell: vec2f, salt: u32) -> u32 {
    return derive(bitcast<u32>(i32(cell.x)) * 0x632be5abu + salt, bitcast<u32>(i32(cell.y)));
}

// Smooth, from -1 to 1.
fn grain_at(point: vec2f) -> f32 {
    let cell = floor(point);
    let u = smoothstep(vec2f(), vec2f(1.0), point - cell);
    let heights = vec4f(vec4u(cell_key(cell, 0u), cell_key(cell + vec2f(1.0, 0.0), 0u), cell_key(cell + vec2f(0.0, 1.0), 0u), cell_key(cell + 1.0, 0u)));
    let sides = mix(heights.xz, heights.yw, u.x);
    return mix(sides.x, sides.y, u.y) / 2147483648.0 - 1.0;
}

// The share of a window `blur` wide that lies in bands `width` wide, one of which begins at each whole number.
fn banded(at: vec2f, width: vec2f, blur: vec2f, fade: vec2f) -> vec2f {
    let low = at - blur / 2.0;
    let high = at + blur / 2.0;
    let covered = (floor(high) - floor(low)) * width + min(fract(high), width) - min(fract(low), width);
    return mix(saturate(covered / blur), width, fade);
}

fn stone_at(stone: StoneRecord, place: UvFootprint, salt: u32) -> StoneFace {
    let pixel = abs(place.across) + abs(place.down);
    let blur = max(1.25 * pixel / stone.size, vec2f(1e-4));
    let row = floor(place.at.y / stone.size.y);
    let blocks = place.at / stone.size + vec2f(fract(row * stone.bond), 0.0);
    let within = fract(blocks);
    // Upright joints of shifted rows do not line up, so they also fade as the rows do.
    let fade = smoothstep(vec2f(0.35), vec2f(0.9), vec2f(max(blur.x, select(0.0, blur.y, stone.bond > 0.0)), blur.y));

    let joint = min(stone.joint / stone.size, vec2f(1.0));
    let bevel = min(stone.bevel / stone.size, (1.0 - joint) / 2.0);
    let clear = 1.0 - banded(within + joint / 2.0, joint, blur, fade);
    let rising = banded(within - joint / 2.0, bevel, blur, fade);
    let falling = banded(within + joint / 2.0 + bevel, bevel, blur, fade);
    let level = saturate(clear - rising - falling);

    // A pixel that straddles a joint would flip between two tints, so both meet at the mean.
    let key = cell_key(floor(blocks), salt);
    let own = saturate((0.5 - abs(within - 0.5)) * 2.0 / blur) * (1.0 - fade);
    let draw = mix(vec3f(unit_random(key, 0u)), vec3f(unit_random(key, 1u), unit_random(key, 2u), unit_random(key, 3u)), 0.15);
    let tint = mix(stone.darkest, stone.lightest, mix(vec3f(0.5), draw, own.x * own.y));

    var grain = 0.0;
    var size = 0.9;
    var strength = 0.22;
    for (var octave = 0; octave < 4 && max(pixel.x, pixel.y) < size; octave++) {
        grain += strength * grain_at(place.at / size + f32(salt & 255u)) * (1.0 - smoothstep(0.3, 1.0, max(pixel.x, pixel.y) / size));
        size *= 0.23;
        strength *= 0.85;
    }
    let face = clear.x * clear.y;
    let color = tint * mix(face, level.x * level.y, stone.bevel_shade) + stone.mortar * (1.0 - face);
    return StoneFace(color * (1.0 + stone.grain * grain), (falling - rising) * clear.yx * 0.6, 1.0 - face);
}
