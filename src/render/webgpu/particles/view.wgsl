// The view that particles are drawn into, and conversions between its spaces.
//!include render/webgpu/particles/particle_layout.h

@group(0) @binding(slot) var<uniform> view: ViewUniform;

fn to_view(direction: vec3f) -> vec3f {
    return (view.view * vec4f(direction, 0.0)).xyz;
}

// Metres across one pixel, at a point of view space.
fn pixel_at(point: vec3f) -> f32 {
    return 2.0 * max(view.projection[2].w * point.z + view.projection[3].w, 0.0) / (abs(view.projection[1].y) * view.size.y);
}

// Metres ahead of the camera, from a depth buffer's value.
fn distance_of(depth: f32) -> f32 {
    let p = view.projection;
    let divisor = p[2].z - depth * p[2].w;
    return select(1e18, (p[3].z - depth * p[3].w) / divisor, divisor != 0.0);
}
