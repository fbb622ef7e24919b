// Blurs the picture by halving it several times, and then doubling it again.
//!include gpu/full_screen.wgsl
//!include render/webgpu/post/blur.wgsl

@group(0) @binding(auto) var fine: texture_2d<f32>;

// Each level of the pyramid keeps this share of the wider blur below it.
const kSpread = 0.6;

@fragment
fn downsample(point: ScreenPoint) -> @location(0) vec4f {
    return vec4f((4.0 * coarse_at(point.uv, vec2f()) + diagonals(point.uv, 1.0)) / 8.0, 1.0);
}

@fragment
fn upsample(point: ScreenPoint) -> @location(0) vec4f {
    let sides = coarse_at(point.uv, vec2f(1.0, 0.0)) + coarse_at(point.uv, vec2f(-1.0, 0.0)) +
                coarse_at(point.uv, vec2f(0.0, 1.0)) + coarse_at(point.uv, vec2f(0.0, -1.0));
    let blurred = (sides + 2.0 * diagonals(point.uv, 0.5)) / 12.0;
    return vec4f(mix(textureLoad(fine, vec2u(point.pixel.xy), 0).rgb, blurred, kSpread), 1.0);
}
