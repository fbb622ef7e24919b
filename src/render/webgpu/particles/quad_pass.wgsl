// The hardware rasteriser. Every listed sprite, segment and triangle is four vertices of one draw.
//!include effect/records.h
//!include render/webgpu/particles/footprint.wgsl
//!include render/webgpu/particles/listed_sprites.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/quad_shading.wgsl
//!include render/webgpu/particles/scene_depth.wgsl
//!include render/webgpu/particles/sprite_data.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/particle/fragment.wgsl
//!include shaders/particle/outline.wgsl
//!include shaders/particle/paint.wgsl
//!include shaders/particle/shade.wgsl

fn clip_of(sprite: SpriteData, place: vec3f) -> vec4f {
    return to_clip(place, stream_of(sprite).flags);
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
        point = point_of_uv(load_CornerRecord(sprite.color + end * kCornerRecordCells).uv);
        normal = unpack_normal(sprite.details[2u + end / 2u] >> (16u * (end % 2u)));
    }
    var color = vec4f();
    if (has(flags, LookFlag_Segment | LookFlag_Triangle)) { color = unpack_corner_color(sprite.more_color[1u + end], bitcast<f32>(sprite.more_color.x)); }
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

fn shade_fragment(input: Varyings, center: vec2f, scale: f32) -> Blending {
    return shade_quad(input, center, scale, load_StreamRecord((input.paint.x >> 9u) - kStreamRecordCells).flags, draw.plan.max_lights);
}

@fragment
fn opaque_fragment(input: Varyings) -> @location(0) vec4f {
    let blending = shade_fragment(input, input.position.xy, 1.0);
    if (blending.opacity.a == 0.0) { discard; }
    return vec4f(blending.light, blending.opacity.a);
}

fn is_by_channel(input: Varyings) -> bool {
    return has(view.flags, ViewFlag_Multiplied) && goes_by_channel(input.details.z, cell_at(vec2u(input.position.xy - view.corner), kGrid));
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
