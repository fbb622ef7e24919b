// Blends the coarse target over the host's.
//!include gpu/full_screen.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/view.wgsl

@group(0) @binding(auto) var coarse: texture_2d<f32>;
@group(0) @binding(auto) var coarse_sampler: sampler;

@fragment
fn fragment(point: ScreenPoint) -> @location(0) vec4f {
    let used = ceil(view.size / f32(kCoarseScale));
    let texel = clamp(point.uv * used, vec2f(0.5), used - 0.5);
    return textureSampleLevel(coarse, coarse_sampler, texel / vec2f(textureDimensions(coarse)), 0.0);
}
