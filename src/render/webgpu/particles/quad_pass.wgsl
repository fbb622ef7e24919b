// The hardware rasteriser. Every listed sprite, segment and triangle is four vertices of one draw, or eight.
//!include effect/records.h
//!include render/webgpu/particles/corner_values.wgsl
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
//!include shaders/particle/fit.wgsl
//!include shaders/particle/fragment.wgsl
//!include shaders/particle/outline.wgsl
//!include shaders/particle/paint.wgsl
//!include shaders/particle/shade.wgsl

@group(0) @binding(second_slot) var<uniform> part: u32;

fn quad_at(vertex_number: u32, instance: u32) -> u32 {
    return (part * draw.plan.opaque.first_four.y + instance) * kQuadsPerInstance + (vertex_number >> (2u + draw.plan.cuts_corners));
}

fn corner_at(vertex_number: u32) -> u32 {
    return (vertex_number >> draw.plan.cuts_corners) & 3u;
}

fn fitted_values(sprite: SpriteData, vertex_number: u32) -> Varyings {
    let cut = select(kUncut, vertex_number & 1u, draw.plan.cuts_corners != 0u);
    return sprite_values(sprite, fitted_point(load_LookRecord(look_of(sprite)), sprite.look_and_level, corner_at(vertex_number), cut));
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
    let quad = quad_at(vertex_number, instance);
    if (!is_drawn(quad, draw.plan.stride)) { return PlainVaryings(kNowhere, vec2f(), vec3u(), vec4u(), vec2u()); }
    let sprite = sprite_at(quad);
    let values = fitted_values(sprite, vertex_number);
    return PlainVaryings(to_clip(values.place, stream_of(sprite).flags), values.point, values.paint, values.more_color, values.details.xy);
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
    let quad = quad_at(vertex_number, instance);
    if (!is_drawn(quad, select(draw.plan.stride, draw.plan.opaque_stride, which == kOpaqueDraw))) { return skipped; }
    let sprite = sprite_at(quad);
    let flags = load_LookRecord(look_of(sprite)).flags;
    if ((has(flags, LookFlag_WritesDepth) && has(view.flags, ViewFlag_OpaquePass)) != (which == kOpaqueDraw)) { return skipped; }
    if (has(view.flags, ViewFlag_Halved) && which != kOpaqueDraw && has(flags, LookFlag_Multiply | LookFlag_Subtract | LookFlag_Distort) == (which == kCoarseDraw)) { return skipped; }
    let splits = has(view.flags, ViewFlag_Multiplied) && (which == kBlendedDraw || which == kChannelDraw);
    if (splits && !has_cell(sprite, flags, quad, which == kChannelDraw)) { return skipped; }

    var values = fitted_values(sprite, vertex_number);
    if (has(flags, LookFlag_Segment | LookFlag_Triangle)) { values = corner_values(sprite, flags, corner_at(vertex_number)); }
    if (is_projected(flags)) { values = decal_values(sprite, values); }
    values.position = to_clip(values.place, select(stream_of(sprite).flags, 0u, is_projected(flags)));
    values.details.z = quad;
    return values;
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

fn stream_flags_of(input: Varyings) -> u32 {
    return load_StreamRecord((input.paint.x >> 9u) - kStreamRecordCells).flags;
}

fn shade_fragment(input: Varyings) -> Blending {
    return shade_quad(input, steps_of(input), input.position.xy, 1.0, stream_flags_of(input), draw.plan.max_lights);
}

@fragment
fn opaque_fragment(input: Varyings) -> @location(0) vec4f {
    let blending = shade_fragment(input);
    if (blending.opacity.a == 0.0) { discard; }
    return vec4f(blending.light, blending.opacity.a);
}

fn is_by_channel(input: Varyings) -> bool {
    return has(view.flags, ViewFlag_Multiplied) && goes_by_channel(input.details.z, cell_at(vec2u(input.position.xy - view.corner), kGrid));
}

@fragment
fn blended_fragment(input: Varyings) -> @location(0) vec4f {
    let blending = shade_fragment(input);
    return select(vec4f(blending.light, blending.opacity.a), vec4f(), is_by_channel(input));
}

// Its pipeline writes only that channel.
fn channel_fragment(input: Varyings, channel: u32) -> vec4f {
    let blending = shade_fragment(input);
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

@fragment
fn coarse_fragment(input: Varyings) -> @location(0) vec4f {
    return shade_coarse(input, stream_flags_of(input), draw.plan.max_lights);
}
