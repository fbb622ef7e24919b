// Copies the host's target. MULTISAMPLED is defined if it has four samples, which are then averaged.
//!include gpu/full_screen.wgsl

//!if MULTISAMPLED
@group(0) @binding(auto) var scene: texture_multisampled_2d<f32>;

@fragment
fn fragment(point: ScreenPoint) -> @location(0) vec4f {
    var sum = vec4f();
    for (var sample = 0; sample < 4; sample++) { sum += textureLoad(scene, vec2u(point.pixel.xy), sample); }
    return sum / 4.0;
}
//!else
@group(0) @binding(auto) var scene: texture_2d<f32>;

@fragment
fn fragment(point: ScreenPoint) -> @location(0) vec4f {
    return textureLoad(scene, vec2u(point.pixel.xy), 0);
}
//!endif
