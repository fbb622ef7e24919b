// The steps round `shade` that every fragment shader of particles takes. None of them binds anything.
//!include effect/records.h
//!include shaders/math/flags.wgsl
//!include shaders/particle/paint.wgsl
//!include shaders/particle/shade.wgsl

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) point: vec2f,
    @location(1) @interpolate(flat, either) paint: vec3u,
    @location(2) @interpolate(flat, either) more_color: vec4u,
    @location(3) @interpolate(flat, either) details: vec3u,  // The third is for each pass to use as it likes.
    @location(4) place: vec3f,
    @location(5) normal: vec3f,
    @location(6) color: vec4f,
}

// A segment or a triangle takes its colour from its corners. `steps` are the changes of `point` from pixel to pixel.
fn paint_between_corners(packed: Paint, look: LookRecord, color: vec4f, steps: mat2x2f) -> Paint {
    var paint = packed;
    let texels = look.tile * look.tiling / 2.0;
    paint.level = clamp(log2(max(max(length(steps[0] * texels), length(steps[1] * texels)), 1e-6)), 0.0, look.last_level);
    paint.color = color.rgb;
    paint.opacity = color.a;
    paint.core = paint.color;
    paint.outer = paint.color;
    return paint;
}

// Metres by which rising ripples move what lies behind, right and down. `cover` is the alpha from `shade`.
fn heat_shift(paint: Paint, point: vec2f, cover: f32) -> vec2f {
    let place = 2.5 * point - vec2f(0.0, paint.scroll * kNoisePeriod);
    return (vec2f(value_noise(place), value_noise(place + 7.3)) * 2.0 - 1.0) * cover * paint.distortion;
}

// How much of what has been moved shows.
fn heat_share(cover: f32) -> f32 {
    return saturate(4.0 * cover);
}

// What a fragment adds, and the share of each channel behind it that it takes away. The fourth is the target's alpha,
// which darkens a background that is put behind the target later.
struct Blending {
    light: vec3f,
    opacity: vec4f,
}

fn blending_of(look: LookRecord, color: vec4f) -> Blending {
    if (!has(look.flags, LookFlag_Multiply | LookFlag_Subtract)) { return Blending(color.rgb, color.aaaa); }
    let taken = min(select(color.a - color.rgb, color.rgb, has(look.flags, LookFlag_Subtract)), vec3f(1.0));
    return Blending(vec3f(), vec4f(taken, saturate(dot(taken, vec3f(1.0 / 3.0)))));
}
