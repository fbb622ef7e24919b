// The colour of one pixel of a sprite. Quads, splats and tiles all call `shade`, but for the default glow: see
// plain_glow.wgsl.
//!include effect/records.h
//!include shaders/math/atlas.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/hash.wgsl
//!include shaders/particle/paint.wgsl
//!include shaders/particle/user_functions.wgsl

@group(0) @binding(auto) var atlas: texture_2d_array<f32>;
@group(0) @binding(auto) var atlas_sampler: sampler;

// Noise repeats after this many cells, so that it can scroll for ever with an offset from 0 to 1.
const kNoisePeriod = 16.0;
const kFlameCellsPerSecond = 3.0;

fn lattice(cell: vec2u) -> f32 {
    let wrapped = cell % u32(kNoisePeriod);
    return unit_random(wrapped.x, wrapped.y);
}

// Smooth, from 0 to 1.
fn value_noise(point: vec2f) -> f32 {
    let cell = vec2u(floor(point) + 4.0 * kNoisePeriod);
    let u = smoothstep(vec2f(), vec2f(1.0), fract(point));
    return mix(mix(lattice(cell), lattice(cell + vec2u(1u, 0u)), u.x), mix(lattice(cell + vec2u(0u, 1u)), lattice(cell + 1u), u.x), u.y);
}

fn fade(x: f32, exponent: f32) -> f32 {
    if (exponent == 1.0) { return max(x, 0.0); }
    return select(0.0, pow(max(x, 1e-20), exponent), x > 0.0);
}

fn inside_glow(look: LookRecord, r_squared: f32) -> f32 {
    return 1.0 - fade(r_squared, look.shape / 2.0);
}

// Where a sprite's own patch of noise lies. A layered one has no random number that stays, so its patch drifts slowly.
fn noise_origin(look: LookRecord, scroll: f32) -> vec2f {
    return fract(scroll * vec2f(1.0, select(61.0, 1.0, has(look.flags, LookFlag_Layered)))) * kNoisePeriod;
}

// `point` runs from -1 to 1 across the sprite, and `r` is its length.
fn look_mask(look: LookRecord, point: vec2f, r: f32, scroll: f32) -> f32 {
    var inside = 1.0 - r;
    var grain = 1.0;
    switch (look.kind) {
        case LookKind_Glow: {
            inside = inside_glow(look, dot(point, point));
        }
        case LookKind_Ring: {
            inside = 1.0 - abs(r - 1.0 + look.shape / 2.0) / (look.shape / 2.0);
        }
        case LookKind_Star: {
            let arms = abs(point);
            inside = 1.0 - max(r, 0.85 * (sqrt(arms.x) + sqrt(arms.y)));
        }
        case LookKind_Polygon: {
            let sector = 6.28318531 / look.corners;
            let from_side = (fract(atan2(point.x, point.y + 1e-20) / sector) - 0.5) * sector;
            inside = 1.0 - abs(r * cos(from_side) / cos(sector / 2.0) - 1.0 + look.shape / 2.0) / (look.shape / 2.0);
        }
        case LookKind_Flame: {
            grain = 0.7 + 0.3 * value_noise(2.0 * point - vec2f(0.0, scroll * kNoisePeriod));
        }
        case LookKind_Puff: {
            let place = 1.5 * point + noise_origin(look, scroll);
            let billows = 0.65 * value_noise(place) + 0.35 * value_noise(2.3 * place);
            inside = smoothstep(0.0, 1.0, inside * (0.55 + 1.1 * billows));
        }
        default: {
            return 1.0;
        }
    }
    return fade(inside, look.falloff) * grain;
}

fn atlas_texel(place: vec2f, layer: u32, level: f32) -> vec4f {
    return textureSampleLevel(atlas, atlas_sampler, place / vec2f(textureDimensions(atlas)), layer, level);
}

fn sample_frame(look: LookRecord, sheet: Sheet, frame: u32, inside: vec2f) -> vec4f {
    let corner = sheet.corner + vec2f(f32(frame % look.columns), f32(frame / look.columns)) * sheet.stride;
    return atlas_texel(corner + inside, sheet.layer, sheet.level);
}

fn sample_texture(look: LookRecord, paint: Paint, uv: vec2f) -> vec4f {
    let is_premultiplied = has(look.flags, LookFlag_Premultiplied);
    let sheet = sheet_at(look.corner, look.layer, look.tile, paint.look + kLookRecordCells, paint.level, look.cutoff > 0.0 && !is_premultiplied);
    let inside = within_frame(sheet, uv, has(look.flags, LookFlag_Nearest) && paint.level == 0.0);
    let frame = u32(paint.frame) % look.frames;
    let texel = sample_frame(look, sheet, frame, inside);
    if (!has(look.flags, LookFlag_BlendFrames)) { return texel; }

    // Where one frame is clear, the colour is the other's.
    let next = sample_frame(look, sheet, (frame + 1u) % look.frames, inside);
    let share = fract(paint.frame);
    let alpha = mix(texel.a, next.a, share);
    let ignores_alpha = is_premultiplied || (has(look.flags, LookFlag_Opaque) && look.cutoff == 0.0);
    return vec4f(mix(texel.rgb, next.rgb, select(saturate(share * next.a / max(alpha, 1e-6)), share, ignores_alpha)), alpha);
}

// A ribbon's mask varies only across its width.
fn masked_point(look: LookRecord, point: vec2f) -> vec2f {
    return select(point, vec2f(0.0, point.y), has(look.flags, LookFlag_Segment | LookFlag_Strips));
}

// Its colour and its mask, before any image.
fn look_color(look: LookRecord, paint: Paint, point: vec2f) -> vec4f {
    let masked = masked_point(look, point);
    let r = length(masked);
    let mask = look_mask(look, masked, r, paint.scroll);
    var color = paint.color;
    if (has(look.flags, LookFlag_Tones)) { color = mix(paint.color, select(paint.outer, paint.core, r < 0.5), saturate(abs(2.0 * r - 1.0))); }
    if (look.kind == LookKind_Flame) { color *= 1.5 * mask; }
    return vec4f(color, mask);
}

// The rest of `shade`, from a colour and its alpha.
fn finish_shading(look: LookRecord, paint: Paint, point: vec2f, given: vec4f, mask: f32, display_space: bool) -> vec4f {
    var color = given;
    if (has(look.flags, LookFlag_Textured)) {
        var uv = (point * vec2f(0.5, -0.5) + 0.5) * look.tiling + 2.0 * paint.shift;
        if (has(look.flags, LookFlag_Repeat)) { uv = fract(uv); }
        if (has(look.flags, LookFlag_Mirror)) { uv = 1.0 - abs(2.0 * fract(uv / 2.0) - 1.0); }
        color *= sample_texture(look, paint, uv);
    }
    if (has(look.flags, LookFlag_Dissolve)) {
        let place = 2.5 * point + noise_origin(look, paint.scroll);
        let left = (0.7 * value_noise(place) + 0.3 * value_noise(2.7 * place)) * 0.9 + 0.1 - paint.dissolve;
        if (left <= 0.0) { return vec4f(); }
        color *= vec4f(vec3f(1.0 + look.dissolve_glow * saturate(1.0 - left * 10.0)), saturate(left * 40.0));
    }
    if (look.function != 0u) { color = max(call_look(look.function, LookInput(point, color, paint.scroll, 2.0 * paint.shift, paint.dissolve)), vec4f()); }
    if (color.a < look.cutoff) { return vec4f(); }
    if (has(look.flags, LookFlag_Opaque)) { color.a = f32(mask > 0.0); }
    if (display_space) { color = min(color, vec4f(1.0)); }
    let weights = vec2f(select(color.a, f32(mask > 0.0), has(look.flags, LookFlag_Premultiplied)), select(color.a, 0.0, has(look.flags, LookFlag_Additive))) * (1.0 - paint.faded);
    return vec4f(color.rgb * weights.x, weights.y);
}

// For a look with no layers. The result is premultiplied, and an additive sprite's alpha is zero. `display_space` says
// that the target holds display colours, which stop at 1.
fn shade(look: LookRecord, paint: Paint, point: vec2f, display_space: bool) -> vec4f {
    let own = look_color(look, paint, point);
    return finish_shading(look, paint, point, vec4f(own.rgb, own.a * paint.opacity), own.a, display_space);
}
