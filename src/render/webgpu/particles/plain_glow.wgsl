// The default look, when it faces the camera. Splats and tiles work this out once for a sprite, and a pixel then costs
// a fraction of `shade`. The columns are its centre in pixels, its depth and its plateau; the factors of x², xy and y²
// in its radius squared, and its falloff; and its premultiplied colour.
//!include effect/records.h
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/sprite_data.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/particle/paint.wgsl
//!include shaders/particle/shade.wgsl

fn is_plain_glow(sprite: SpriteData, look: LookRecord, clip: mat3x4f) -> bool {
    let is_level = all(vec4f(clip[0].zw, clip[1].zw) == vec4f()) && clip[2].w > 0.0 && clip[0].x * clip[1].y != clip[0].y * clip[1].x;
    let behind_layers = has(view.flags, ViewFlag_Layers) && has(stream_of(sprite).flags, StreamFlag_DepthTest);
    return look.kind == LookKind_Glow && (look.flags & ~LookFlag_Additive) == 0u && look.function == 0u && look.cutoff == 0.0 && is_level && !behind_layers;
}

// Its centre is counted from `origin`.
fn plain_glow_of(sprite: SpriteData, look: LookRecord, clip: mat3x4f, origin: vec2f) -> mat3x4f {
    let to_view = view.size * vec2f(0.5, -0.5) / clip[2].w;
    let right = clip[0].xy * to_view;
    let up = clip[1].xy * to_view;
    let inverse = vec4f(up.y, -up.x, -right.y, right.x) / (right.x * up.y - right.y * up.x);
    let paint = unpack_paint(paint_words(sprite), sprite.more_color, sprite.details.xy);
    let color = select(paint.color, min(paint.color, vec3f(1.0)), has(view.flags, ViewFlag_DisplaySpace));
    return mat3x4f(vec4f(clip[2].xy * to_view + (view.size / 2.0 - origin), clip[2].z / clip[2].w, look.shape / 2.0),
                   vec4f(dot(inverse.xz, inverse.xz), 2.0 * dot(inverse.xz, inverse.yw), dot(inverse.yw, inverse.yw), look.falloff),
                   vec4f(color, f32(!has(look.flags, LookFlag_Additive))) * paint.opacity * (1.0 - paint.faded));
}

// The share of its colour at a point.
fn plain_glow_at(glow: mat3x4f, point: vec2f) -> f32 {
    let offset = point - glow[0].xy;
    return fade(1.0 - fade(dot(glow[1].xyz, offset.xxy * offset.xyy), glow[0].w), glow[1].w);
}
