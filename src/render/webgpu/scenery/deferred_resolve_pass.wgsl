// Copies the colour and depth of deferred shading to the host's targets.
//!include gpu/full_screen.wgsl
//!include render/webgpu/scenery/scenery_layout.h
//!include render/webgpu/scenery/view.wgsl

@group(0) @binding(auto) var<storage, read> shaded: array<vec2u>;
@group(0) @binding(auto) var depths: texture_depth_2d;

struct Resolved {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn fragment(point: ScreenPoint) -> Resolved {
    let pixel = vec2u(point.pixel.xy - view.corner);
    let depth = textureLoad(depths, pixel, 0);
    if (depth == select(1.0, 0.0, (view.flags & SceneryFlag_ReversedDepth) != 0u)) { discard; }
    let halves = shaded[pixel.y * u32(view.size.x) + pixel.x];
    return Resolved(vec4f(unpack2x16float(halves.x), unpack2x16float(halves.y).x, 1.0), depth);
}
