// Raises the target's alpha where it glows, for a host that lays the target over something else.
//!include gpu/full_screen.wgsl

@group(0) @binding(auto) var scene_copy: texture_2d<f32>;

// Blended over the pixel that it was copied from, this keeps the colour and raises the alpha. The root leaves faint
// light most of its brightness, where a host divides by alpha before it encodes for the display.
@fragment
fn fragment(point: ScreenPoint) -> @location(0) vec4f {
    let pixel = textureLoad(scene_copy, vec2u(point.pixel.xy), 0);
    let wanted = sqrt(saturate(max(pixel.r, max(pixel.g, pixel.b))));
    if (wanted <= pixel.a) { discard; }
    return vec4f(pixel.rgb, 1.0) * (wanted - pixel.a) / (1.0 - pixel.a);
}
