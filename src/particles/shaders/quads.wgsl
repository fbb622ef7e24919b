// The hardware rasteriser: every listed sprite, blended or additive, in one draw.
//!include particles/shaders/frame.wgsl
//!include particles/shaders/shade.wgsl

@group(0) @binding(2) var<storage, read> sprites: array<SpriteData>;
@group(0) @binding(3) var<storage, read> order: array<vec2u>;
@group(0) @binding(4) var<storage, read> draw: Draw;
@group(0) @binding(5) var atlas: texture_2d<f32>;
@group(0) @binding(6) var atlas_sampler: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) point: vec2f,
    @location(1) @interpolate(flat) paint: vec3u,
    @location(2) @interpolate(flat) more_color: vec4u,
}

@vertex
fn vertex(@builtin(vertex_index) vertex_number: u32, @builtin(instance_index) instance: u32) -> Corner {
    let quad = instance * kQuadsPerInstance + vertex_number / 4u;
    if (quad >= draw.quads) { return Corner(vec4f(0.0, 0.0, -1.0, 1.0), vec2f(), vec3u(), vec4u()); }

    let sprite = sprites[order[quad].y];
    let point = vec2f(f32(vertex_number & 1u) * 2.0, f32(vertex_number & 2u)) - 1.0;
    var clip = view.projection * vec4f(sprite.center + sprite.right * point.x + sprite.up * point.y, 1.0);
    // At the near plane it passes any depth test, and so needs no pipeline of its own.
    if (!has(stream_of(sprite).flags, StreamFlag_DepthTest)) { clip.z = clip.w * select(1e-7, 1.0 - 1e-6, has(view.flags, ViewFlag_ReversedDepth)); }
    return Corner(clip, point, paint_words(sprite), sprite.more_color);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    let paint = unpack_paint(corner.paint, corner.more_color);
    return shade(load_LookRecord(paint.look), paint, corner.point);
}
