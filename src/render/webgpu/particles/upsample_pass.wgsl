// Blends the coarse target over the host's.
//!include gpu/full_screen.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/scene_depth.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/particle/upsample.wgsl

@group(0) @binding(auto) var coarse: texture_2d<f32>;

fn distance_at(pixel: vec2u) -> f32 {
    return select(1.0, min(distance_of(depth_at(pixel + vec2u(view.corner))), 1e30), has(view.flags, ViewFlag_Depth));
}

fn distance_behind(texel: vec2u) -> f32 {
    return distance_at(depth_pixel(texel, view.coarse_scale, view.size));
}

@fragment
fn fragment(point: ScreenPoint) -> @location(0) vec4f {
    let used = ceil(view.size / f32(view.coarse_scale));
    let place = clamp(point.uv * used - 0.5, vec2f(), used - 1.0);
    let ends = vec4u(vec2u(place), vec2u(min(floor(place) + 1.0, used - 1.0)));
    let colors = mat4x4f(textureLoad(coarse, ends.xy, 0), textureLoad(coarse, ends.zy, 0), textureLoad(coarse, ends.xw, 0), textureLoad(coarse, ends.zw, 0));
    if (all(colors * vec4f(1.0) == vec4f())) { discard; }
    let distances = vec4f(distance_behind(ends.xy), distance_behind(ends.zy), distance_behind(ends.xw), distance_behind(ends.zw));
    return colors * upsample_weights(fract(place), distances, distance_at(vec2u(point.pixel.xy - view.corner)));
}
