// The hardware rasteriser. Every listed sprite, segment and triangle is four vertices of one draw.
//!include effect/records.h
//!include render/webgpu/lighting/layer_lookup.wgsl
//!include render/webgpu/particles/footprint.wgsl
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

fn is_drawn(quad: u32, stride: u32) -> bool {
    return quad < draw.plan.quads && (stride == 1u || quad % stride == 0u);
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
    if (!is_drawn(quad, draw.plan.stride)) { return PlainVaryings(kNowhere, vec2f(), vec3u(), vec4u(), vec2u()); }
    let sprite = sprite_at(quad);
    return PlainVaryings(clip_of(sprite, corner_of(sprite, 0u, vertex_number)), point_of(vertex_number), paint_words(sprite), sprite.more_color, sprite.details.xy);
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
    @location(3) @interpolate(flat) details_and_quad: vec3u,
    @location(4) place: vec3f,
    @location(5) normal: vec3f,
    @location(6) color: vec4f,
}

// Blending has one opacity for all channels, but a sprite that multiplies has one for each. So in each cell of the
// grid, the quads up to the last that multiplies there are drawn once for each channel, and the rest as usual.
fn goes_by_channel(quad: u32, cell: vec2u) -> bool {
    let number = cell.y * kGridColumns + cell.x;
    return quad < draw.multiplied[number / 4u][number % 4u];
}

// Whether a quad has any cell in which it does, or any in which it does not.
fn has_cell(sprite: SpriteData, flags: u32, quad: u32, by_channel: bool) -> bool {
    let footprint = footprint_within(outline_of(sprite, flags));
    if (footprint.size.x * footprint.size.y == 0u) { return false; }
    let cells = cells_of(footprint, kGrid);
    for (var y = cells.y; y <= cells.w; y++) {
        for (var x = cells.x; x <= cells.z; x++) {
            if (goes_by_channel(quad, vec2u(x, y)) == by_channel) { return true; }
        }
    }
    return false;
}

// Each draw takes the whole list, and skips the quads of the others.
const kOpaqueDraw = 0u;
const kBlendedDraw = 1u;
const kChannelDraw = 2u;
const kCoarseDraw = 3u;

fn make_vertex(vertex_number: u32, instance: u32, which: u32) -> Varyings {
    var skipped = Varyings();
    skipped.position = kNowhere;
    let quad = instance * kQuadsPerInstance + vertex_number / 4u;
    if (!is_drawn(quad, select(draw.plan.stride, draw.plan.opaque_stride, which == kOpaqueDraw))) { return skipped; }
    let sprite = sprite_at(quad);
    let flags = load_LookRecord(look_of(sprite)).flags;
    if ((has(flags, LookFlag_WritesDepth) && has(view.flags, ViewFlag_OpaquePass)) != (which == kOpaqueDraw)) { return skipped; }
    let splits = has(view.flags, ViewFlag_Multiplied) && (which == kBlendedDraw || which == kChannelDraw);
    if (splits && !has_cell(sprite, flags, quad, which == kChannelDraw)) { return skipped; }

    var point = point_of(vertex_number);
    let place = corner_of(sprite, flags, vertex_number);
    var end = vertex_number & 1u;
    var normal = vec3f();
    if (has(flags, LookFlag_Segment)) {
        point.x = 2.0 * sprite.up[end] - 1.0;
    } else if (has(flags, LookFlag_Triangle)) {
        end = min(vertex_number & 3u, 2u);
        point = (load_CornerRecord(sprite.color + end * kCornerRecordCells).uv - 0.5) * vec2f(2.0, -2.0);
        normal = unpack_normal(sprite.details[2u + end / 2u] >> (16u * (end % 2u)));
    }
    let root = unpack4x8unorm(sprite.more_color[1u + end]);
    var color = vec4f();
    if (has(flags, LookFlag_Segment | LookFlag_Triangle)) { color = root * root * vec4f(vec3f(bitcast<f32>(sprite.more_color.x)), 1.0); }
    return Varyings(clip_of(sprite, place), point, paint_words(sprite), sprite.more_color, vec3u(sprite.details.xy, quad), place, normal, color);
}

@vertex
fn opaque_vertex(@builtin(vertex_index) vertex_number: u32, @builtin(instance_index) instance: u32) -> Varyings {
    return make_vertex(vertex_number, instance, kOpaqueDraw);
}

@vertex
fn blended_vertex(@builtin(vertex_index) vertex_number: u32, @builtin(instance_index) instance: u32) -> Varyings {
    return make_vertex(vertex_number, instance, kBlendedDraw);
}

@vertex
fn channel_vertex(@builtin(vertex_index) vertex_number: u32, @builtin(instance_index) instance: u32) -> Varyings {
    return make_vertex(vertex_number, instance, kChannelDraw);
}

@vertex
fn coarse_vertex(@builtin(vertex_index) vertex_number: u32, @builtin(instance_index) instance: u32) -> Varyings {
    return make_vertex(vertex_number, instance, kCoarseDraw);
}

// What lies behind, moved aside by rising ripples.
fn distorted(input: Varyings, center: vec2f, paint: Paint, cover: f32) -> vec4f {
    if (!has(view.flags, ViewFlag_SceneCopy)) { return vec4f(); }
    let place = 2.5 * input.point - vec2f(0.0, paint.scroll * kNoisePeriod);
    let ripple = vec2f(value_noise(place), value_noise(place + 7.3)) * 2.0 - 1.0;
    let pixel = clamp(center + ripple * cover * paint.distortion / pixel_at(input.place), view.corner + 0.5, view.corner + view.size - 0.5);
    return textureSampleLevel(scene_copy, atlas_sampler, pixel / vec2f(textureDimensions(scene_copy)), 0.0) * saturate(4.0 * cover);
}

// What a fragment adds, and the share of each channel behind it that it takes away. The fourth is the target's alpha,
// which darkens a background that is put behind the target later.
struct Blending {
    light: vec3f,
    opacity: vec4f,
}

// `center` is the pixel's, in the host's target. `scale` of those lie across one of the target that is drawn into.
fn shade_fragment(input: Varyings, center: vec2f, scale: f32) -> Blending {
    let steps = mat2x2f(dpdx(input.point), dpdy(input.point));
    var paint = unpack_paint(input.paint, input.more_color, input.details_and_quad.xy);
    let look = load_LookRecord(paint.look);
    if (scale > 1.0) { paint.level = min(paint.level + log2(scale), look.last_level); }
    if (has(look.flags, LookFlag_Segment | LookFlag_Triangle)) {
        let texels = look.tile * look.tiling / 2.0;
        paint.level = clamp(log2(max(max(length(steps[0] * texels), length(steps[1] * texels)), 1e-6)), 0.0, look.last_level);
        paint.color = input.color.rgb;
        paint.opacity = input.color.a;
        paint.core = paint.color;
        paint.outer = paint.color;
    }
    var color = shade(look, paint, input.point, has(view.flags, ViewFlag_DisplaySpace));
    if (has(look.flags, LookFlag_Soft)) { color *= softness(look, vec2u(center), -input.place.z); }
    if (has(look.flags, LookFlag_Distort)) { color = distorted(input, center, paint, color.a); }
    if (has(look.flags, LookFlag_Lit) && !has(look.flags, LookFlag_Distort) && any(color != vec4f())) {
        color *= light_on(center - view.corner, input.place, input.point, input.normal, has(look.flags, LookFlag_Triangle));
    }
    var result = Blending(color.rgb, color.aaaa);
    if (has(look.flags, LookFlag_Multiply | LookFlag_Subtract)) {
        let taken = min(select(color.a - color.rgb, color.rgb, has(look.flags, LookFlag_Subtract)), vec3f(1.0));
        result = Blending(vec3f(), vec4f(taken, saturate(dot(taken, vec3f(1.0 / 3.0)))));
    }
    // The copy of the scene has the layers in it already.
    let tests_depth = has(load_StreamRecord(paint.look - kStreamRecordCells).flags, StreamFlag_DepthTest);
    if (has(view.flags, ViewFlag_Layers) && tests_depth && !has(look.flags, LookFlag_Distort)) {
        result.light = seen_through(layers_before(vec2u(center - view.corner), -input.place.z, kAllTriangles), result.light, result.opacity.rgb);
    }
    return result;
}

@fragment
fn opaque_fragment(input: Varyings) -> @location(0) vec4f {
    let blending = shade_fragment(input, input.position.xy, 1.0);
    if (blending.opacity.a == 0.0) { discard; }
    return vec4f(blending.light, blending.opacity.a);
}

fn is_by_channel(input: Varyings) -> bool {
    return has(view.flags, ViewFlag_Multiplied) && goes_by_channel(input.details_and_quad.z, cell_at(vec2u(input.position.xy - view.corner), kGrid));
}

@fragment
fn blended_fragment(input: Varyings) -> @location(0) vec4f {
    let blending = shade_fragment(input, input.position.xy, 1.0);
    return select(vec4f(blending.light, blending.opacity.a), vec4f(), is_by_channel(input));
}

// Its pipeline writes only that channel.
fn channel_fragment(input: Varyings, channel: u32) -> vec4f {
    let blending = shade_fragment(input, input.position.xy, 1.0);
    return select(vec4f(), vec4f(blending.light, blending.opacity[channel]), is_by_channel(input));
}

@fragment
fn red_fragment(input: Varyings) -> @location(0) vec4f {
    return channel_fragment(input, 0u);
}

@fragment
fn green_fragment(input: Varyings) -> @location(0) vec4f {
    return channel_fragment(input, 1u);
}

@fragment
fn blue_fragment(input: Varyings) -> @location(0) vec4f {
    return channel_fragment(input, 2u);
}

@fragment
fn alpha_fragment(input: Varyings) -> @location(0) vec4f {
    return channel_fragment(input, 3u);
}

// The coarse target has no depth, and one opacity.
@fragment
fn coarse_fragment(input: Varyings) -> @location(0) vec4f {
    let center = view.corner + input.position.xy * view.size / ceil(view.size / f32(kCoarseScale));
    let blending = shade_fragment(input, center, f32(kCoarseScale));
    var seen = 1.0;
    if (has(view.flags, ViewFlag_Depth)) { seen = unhidden_share(vec2u(center), input.position.z); }
    return vec4f(blending.light, blending.opacity.a) * seen;
}
