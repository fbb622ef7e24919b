// The view that particles are drawn into, and conversions between its spaces.
//!include render/webgpu/particles/particle_layout.h
//!include shaders/math/projection.wgsl

@group(0) @binding(slot) var<uniform> view: ViewUniform;

fn to_view(direction: vec3f) -> vec3f {
    return (view.view * vec4f(direction, 0.0)).xyz;
}

// Metres across one pixel, at a point of view space.
fn pixel_at(point: vec3f) -> f32 {
    return pixel_size(view.projection, view.size.y, point);
}

// Metres ahead of the camera, from a depth buffer's value.
fn distance_of(depth: f32) -> f32 {
    return distance_ahead(view.projection, depth);
}
