// How a lit particle takes light. A `solid` is a mesh. A sprite is lit as if it were a ball, and light wraps round it as
// it does through smoke.
//!include shaders/math/geometry.wgsl

// In view space. `point` runs from -1 to 1 across a sprite.
fn lit_normal(view_ray: vec3f, point: vec2f, own_normal: vec3f, solid: bool) -> vec3f {
    let facing = select(vec3f(point, 0.8), own_normal * select(1.0, -1.0, dot(own_normal, view_ray) > 0.3 * length(view_ray)), solid);
    return unit_or(facing, vec3f(0.0, 0.0, 1.0));
}

// The share that it takes of the light from one direction. Both vectors are units.
fn diffuse_share(normal: vec3f, to_light: vec3f, solid: bool) -> f32 {
    let wrap = select(0.6, 0.0, solid);
    return saturate((dot(normal, to_light) + wrap) / (1.0 + wrap));
}
