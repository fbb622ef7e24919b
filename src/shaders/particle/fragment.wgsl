// The steps round `shade` that every fragment shader of particles takes. None of them binds anything.
//!include effect/layer_records.h
//!include effect/records.h
//!include shaders/math/color.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/particle/diffuse.wgsl
//!include shaders/particle/layering.wgsl
//!include shaders/particle/paint.wgsl
//!include shaders/particle/shade.wgsl

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) point: vec2f,
    @location(1) @interpolate(flat, either) paint: vec3u,
    @location(2) @interpolate(flat, either) more_color: vec4u,
    @location(3) @interpolate(flat, either) details: vec3u,  // The third is for each pass to use as it likes.
    @location(4) place: vec3f,
    @location(5) normal: vec3f,  // A sprite has its right here, and its up in the next.
    @location(6) color: vec4f,
}

// A segment or a triangle takes its colour from its corners. `steps` are the changes of `point` from pixel to pixel.
fn paint_between_corners(packed: Paint, look: LookRecord, color: vec4f, steps: mat2x2f) -> Paint {
    var paint = packed;
    let texels = look.tile * look.tiling / 2.0;
    paint.level = clamp(log2(max(max(length(steps[0] * texels), length(steps[1] * texels)), 1e-6)), 0.0, look.last_level);
    if (has(look.flags, LookFlag_Layered)) {
        let levels = log2(max(steps[0] * steps[0] + steps[1] * steps[1], vec2f(1e-20))) / 2.0;
        paint.finer = max(levels.x, levels.y) - levels;
    }
    paint.color = color.rgb;
    paint.opacity = color.a;
    paint.core = paint.color;
    paint.outer = paint.color;
    return paint;
}

struct Shaded {
    color: vec4f,  // As from `shade`.
    layers: LayerSum,
}

// As `shade`, for any look.
fn shade_any(look: LookRecord, paint: Paint, input: Varyings, view_ray: vec3f, display_space: bool) -> Shaded {
    let point = input.point - vec2f(0.0, select(0.0, 4.0 * round(input.point.y / 4.0), has(look.flags, LookFlag_Strips)));
    var layers = no_layers(point);
    var moved = paint;
    if (has(look.flags, LookFlag_Layered)) {
        layers = sum_layers(look, paint, point, display_space);
        moved.scroll = fract(pan_of(paint) * select(1.0, kFlameCellsPerSecond * f32(kPanSeconds) / kNoisePeriod, look.kind == LookKind_Flame));
    }
    let own = look_color(look, moved, layers.point);
    var color = vec4f(own.rgb, own.a * paint.opacity);
    if (has(look.flags, LookFlag_Layered)) {
        let facing = abs(dot(unit_or(input.normal, kUp), unit_or(view_ray, kUp)));
        color = layered_color(look, paint, layers, own, facing, display_space);
    }
    return Shaded(finish_shading(look, moved, point, color, own.a, display_space), layers);
}

// How a lit particle takes light at a pixel.
fn facet_of(look: LookRecord, input: Varyings, view_ray: vec3f, layers: LayerSum) -> Facet {
    let is_solid = (look.flags & (LookFlag_Triangle | LookFlag_Strips)) == LookFlag_Triangle;
    var facet = Facet(lit_normal(view_ray, layers.point, input.normal, is_solid), is_solid, false, kIdentity, vec3f(1.0), vec3f(1.0));
    if (has(look.flags, LookFlag_Layered) && has(look.flags, LookFlag_NormalMapped | LookFlag_SixWay)) {
        let right = unit_or(input.normal, kIdentity[0]);
        let up = unit_or(input.color.xyz, kUp);
        let front = unit_or(cross(right, up), kIdentity[2]);
        facet.axes = mat3x3f(right, up, select(front, -front, dot(front, view_ray) > 0.0));
        var leaning = 2.0 * layers.positive - 1.0;
        if (has(look.flags, LookFlag_SixWay)) {
            facet.is_six_way = true;
            facet.along = to_linear(vec3f(layers.positive.rg, layers.negative.b));
            facet.against = to_linear(vec3f(layers.negative.rg, layers.positive.b));
            leaning = facet.along - facet.against;
        }
        facet.normal = unit_or(facet.axes * leaning, facet.axes[2]);
    }
    return facet;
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
