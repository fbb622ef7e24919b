// Draws the sky at the far plane, and so behind everything.
//!include render/webgpu/lighting/environment.wgsl
//!include render/webgpu/lighting/sky_and_fog.wgsl
//!include render/webgpu/scenery/scenery_layout.h
//!include render/webgpu/scenery/view.wgsl
//!include shaders/math/flags.wgsl

struct SkyPoint {
    @builtin(position) clip: vec4f,
    @location(0) view_ray: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> SkyPoint {
    let point = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    let rows = transpose(view.clip_from_world);
    let view_ray = cross(rows[1].xyz - point.y * rows[3].xyz, rows[0].xyz - point.x * rows[3].xyz);
    return SkyPoint(vec4f(point, select(1.0, 0.0, has(view.flags, SceneryFlag_ReversedDepth)), 1.0), view_ray / dot(view_ray, view.ahead));
}

@fragment
fn fragment(point: SkyPoint) -> @location(0) vec4f {
    let height = saturate(normalize(point.view_ray).y);
    return vec4f(to_target(mix(environment.sky_color.rgb, fog_color_along(normalize(point.view_ray)), exp(-12.0 * height * sqrt(height)))), 1.0);
}
