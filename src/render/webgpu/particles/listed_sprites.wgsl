// What quads and tiles share: the list of sprites in drawing order.
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/sprite_data.wgsl

@group(0) @binding(auto) var<storage, read> sprites: array<SpriteData>;
@group(0) @binding(auto) var<storage, read> order: array<vec2u>;
@group(0) @binding(auto) var<uniform> draw: Draw;

// As in draw_plan.wgsl.
struct Draw {
    plan: DrawPlan,
    multiplied: array<vec4u, kGridColumns * kGridRows / 4u>,
}

// Of the draw's quads.
fn sprite_at(quad: u32) -> SpriteData {
    return sprites[order[draw.plan.first + quad].y];
}
