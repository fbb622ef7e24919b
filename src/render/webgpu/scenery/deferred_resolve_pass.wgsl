// Copies the colour and depth of deferred shading to each sample of the host's targets.
//!include gpu/full_screen.wgsl
//!include render/webgpu/scenery/sample_depths.wgsl
//!include render/webgpu/scenery/view.wgsl

@group(0) @binding(auto) var<storage, read> depths: array<u32>;
@group(0) @binding(auto) var shaded: texture_2d_array<f32>;

struct Resolved {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

// Where nothing is seen, it is transparent and at the far plane.
fn resolved(point: ScreenPoint, sample: u32) -> Resolved {
    let pixel = vec2u(point.pixel.xy - view.corner);
    let key = depths[word_of(pixel, sample)];
    var color = vec4f();
    if (key != 0u) { color = textureLoad(shaded, pixel, sample, 0); }
    return Resolved(color, bitcast<f32>(flipped(key)));
}

@fragment
fn fragment(point: ScreenPoint, @builtin(sample_index) sample: u32) -> Resolved {
    let result = resolved(point, sample);
    if (result.color.a == 0.0) { discard; }
    return result;
}

// It writes every sample, so the targets need not be cleared first.
@fragment
fn clearing_fragment(point: ScreenPoint, @builtin(sample_index) sample: u32) -> Resolved {
    return resolved(point, sample);
}
