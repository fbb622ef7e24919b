//!include gpu/full_screen.wgsl

@group(0) @binding(0) var scene: texture_2d<f32>;
@group(0) @binding(0) var scene_samples: texture_multisampled_2d<f32>;

@fragment
fn copy(point: ScreenPoint) -> @location(0) vec4f {
    return textureLoad(scene, vec2u(point.pixel.xy), 0);
}

@fragment
fn copy_samples(point: ScreenPoint) -> @location(0) vec4f {
    var sum = vec4f();
    for (var sample = 0; sample < 4; sample++) { sum += textureLoad(scene_samples, vec2u(point.pixel.xy), sample); }
    return sum / 4.0;
}

// Blended over the pixel that it was copied from, this keeps the colour and raises the alpha. The root leaves faint
// light most of its brightness, where a host divides by alpha before it encodes for the display.
@fragment
fn cover_glow(point: ScreenPoint) -> @location(0) vec4f {
    let pixel = textureLoad(scene, vec2u(point.pixel.xy), 0);
    let wanted = sqrt(saturate(max(pixel.r, max(pixel.g, pixel.b))));
    if (wanted <= pixel.a) { discard; }
    return vec4f(pixel.rgb, 1.0) * (wanted - pixel.a) / (1.0 - pixel.a);
}
