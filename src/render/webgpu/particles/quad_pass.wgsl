// The hardware rasteriser. Every listed sprite, segment and triangle is four vertices of one draw.
//!include effect/records.h
//!include render/webgpu/particles/listed_sprites.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/scene_depth.wgsl
//!include render/webgpu/particles/sprite_data.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/particle/paint.wgsl
//!include shaders/particle/shade.wgsl

@group(0) @binding(auto) var scene_copy: texture_2d<f32>;

fn clip_of(sprite: SpriteData, place: vec3f) -> vec4f {
    var clip = view.projection * vec4f(place, 1.0);
    // At the near plane it passes any depth test, and so needs no pipeline of its own.
    if (!has(stream_of(sprite).flags, StreamFlag_DepthTest)) { clip.z = clip.w * select(1e-7, 1.0 - 1e-6, has(view.flags, ViewFlag_ReversedDepth)); }
    return clip;
}

fn point_of(vertex_number: u32) -> vec2f {
    return vec2f(f32(vertex_number & 1u) * 2.0, f32(vertex_number & 2u)) - 1.0;
}

// For a frame of nothing but plain sprites, which need fewer values for each vertex.
struct PlainVaryings {
    @builtin(position) position: vec4f,
    @location(0) point: vec2f,
    @location(1) @interpolate(flat) paint: vec3u,
    @location(2) @interpolate(flat) more_color: vec4u,
    @location(3) @interpolate(flat) details: vec2u,
}

@vertex
fn plain_vertex(@builtin(vertex_index) vertex_number: u32, @builtin(instance_index) instance: u32) -> PlainVaryings {
    let quad = instance * kQuadsPerInstance + vertex_number / 4u;
    if (quad >= draw.quads) { return PlainVaryings(kNowhere, vec2f(), vec3u(), vec4u(), vec2u()); }
    let sprite = sprites[order[quad].y];
    let point = point_of(vertex_number);
    return PlainVaryings(clip_of(sprite, sprite.center + sprite.right * point.x + sprite.up * point.y), point, paint_words(sprite), sprite.more_color, sprite.details.xy);
}

@fragment
fn plain_fragment(input: PlainVaryings) -> @location(0) vec4f {
    let paint = unpack_paint(input.paint, input.more_color, input.details);
    return shade(load_LookRecord(paint.look), paint, input.point, has(view.flags, ViewFlag_DisplaySpace));
}

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) point: vec2f,
    @location(1) @interpolate(flat) paint: vec3u,
    @location(2) @interpolate(flat) more_color: vec4u,
    @location(3) @interpolate(flat) details: vec2u,
    @location(4) place: vec3f,
    @location(5) normal: vec3f,
    @location(6) color: vec4f,
}

const kOtherPasses = LookFlag_Multiply | LookFlag_Subtract;

// A sprite is skipped if its look has any flag of `unwanted`, or if `wanted` names flags and it has none of them.
fn make_vertex(vertex_number: u32, instance: u32, wanted: u32, unwanted: u32) -> Varyings {
    var skipped = Varyings();
    skipped.position = kNowhere;
    let quad = instance * kQuadsPerInstance + vertex_number / 4u;
    if (quad >= draw.quads) { return skipped; }
    let sprite = sprites[order[quad].y];
    let flags = load_LookRecord(look_of(sprite)).flags;
    if (has(flags, unwanted) || (wanted != 0u && !has(flags, wanted))) { return skipped; }

    var point = point_of(vertex_number);
    var place = sprite.center + sprite.right * point.x + sprite.up * point.y;
    var end = vertex_number & 1u;
    var normal = vec3f();
    if (has(flags, LookFlag_Segment)) {
        place = select(sprite.center, sprite.right, end == 1u) + vec3f(unpack2x16float(sprite.details[2u + end]) * point.y, 0.0);
        point.x = 2.0 * sprite.up[end] - 1.0;
    } else if (has(flags, LookFlag_Triangle)) {
        end = min(vertex_number & 3u, 2u);
        place = select(select(sprite.center, sprite.right, end == 1u), sprite.up, end == 2u);
        point = (load_CornerRecord(sprite.color + end * kCornerRecordCells).uv - 0.5) * vec2f(2.0, -2.0);
        normal = unpack_normal(sprite.details[2u + end / 2u] >> (16u * (end % 2u)));
    }
    let root = unpack4x8unorm(sprite.more_color[1u + end]);
    var color = vec4f();
    if (has(flags, LookFlag_Segment | LookFlag_Triangle)) { color = root * root * vec4f(vec3f(bitcast<f32>(sprite.more_color.x)), 1.0); }
    return Varyings(clip_of(sprite, place), point, paint_words(sprite), sprite.more_color, sprite.details.xy, place, normal, color);
}

@vertex
fn blended_vertex(@builtin(vertex_index) vertex_number: u32, @builtin(instance_index) instance: u32) -> Varyings {
    return make_vertex(vertex_number, instance, 0u, kOtherPasses | select(0u, LookFlag_WritesDepth, has(view.flags, ViewFlag_OpaquePass)));
}

@vertex
fn multiplied_vertex(@builtin(vertex_index) vertex_number: u32, @builtin(instance_index) instance: u32) -> Varyings {
    return make_vertex(vertex_number, instance, kOtherPasses, 0u);
}

@vertex
fn opaque_vertex(@builtin(vertex_index) vertex_number: u32, @builtin(instance_index) instance: u32) -> Varyings {
    return make_vertex(vertex_number, instance, LookFlag_WritesDepth, 0u);
}

// What lies behind, moved aside by rising ripples.
fn distorted(input: Varyings, paint: Paint, cover: f32) -> vec4f {
    if (!has(view.flags, ViewFlag_SceneCopy)) { return vec4f(); }
    let place = 2.5 * input.point - vec2f(0.0, paint.scroll * kNoisePeriod);
    let ripple = vec2f(value_noise(place), value_noise(place + 7.3)) * 2.0 - 1.0;
    let pixel = clamp(input.position.xy + ripple * cover * paint.distortion / pixel_at(input.place), view.corner + 0.5, view.corner + view.size - 0.5);
    return textureSampleLevel(scene_copy, atlas_sampler, pixel / vec2f(textureDimensions(scene_copy)), 0.0) * saturate(4.0 * cover);
}

fn shade_fragment(input: Varyings) -> vec4f {
    let steps = mat2x2f(dpdx(input.point), dpdy(input.point));
    var paint = unpack_paint(input.paint, input.more_color, input.details);
    let look = load_LookRecord(paint.look);
    if (has(look.flags, LookFlag_Segment | LookFlag_Triangle)) {
        let texels = look.tile * look.tiling / 2.0;
        paint.level = clamp(log2(max(max(length(steps[0] * texels), length(steps[1] * texels)), 1e-6)), 0.0, look.last_level);
        paint.color = input.color.rgb;
        paint.opacity = input.color.a;
        paint.core = paint.color;
        paint.outer = paint.color;
    }
    var color = shade(look, paint, input.point, has(view.flags, ViewFlag_DisplaySpace));
    if (has(look.flags, LookFlag_Soft)) { color *= softness(look, vec2u(input.position.xy), -input.place.z); }
    if (has(look.flags, LookFlag_Distort)) { return distorted(input, paint, color.a); }
    if (has(look.flags, LookFlag_Lit) && any(color != vec4f())) {
        color *= light_on(input.position.xy - view.corner, input.place, input.point, input.normal, has(look.flags, LookFlag_Triangle));
    }
    if (!has(look.flags, kOtherPasses)) { return color; }
    // The alpha darkens a background that is put behind the target later.
    let factor = max(select(color.rgb + 1.0 - color.a, 1.0 - color.rgb, has(look.flags, LookFlag_Subtract)), vec3f());
    return vec4f(factor, saturate(1.0 - dot(factor, vec3f(1.0 / 3.0))));
}

@fragment
fn any_fragment(input: Varyings) -> @location(0) vec4f {
    return shade_fragment(input);
}

@fragment
fn opaque_fragment(input: Varyings) -> @location(0) vec4f {
    let color = shade_fragment(input);
    if (color.a == 0.0) { discard; }
    return color;
}
