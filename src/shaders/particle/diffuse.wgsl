// How a lit particle takes light. A `solid` is a mesh. A sprite is lit as if it were a ball, and light wraps round it as
// it does through smoke.
//!include shaders/math/geometry.wgsl

// In view space. `point` runs from -1 to 1 across a sprite.
fn lit_normal(view_ray: vec3f, point: vec2f, own_normal: vec3f, solid: bool) -> vec3f {
    let facing = select(vec3f(point, 0.8), own_normal * select(1.0, -1.0, dot(own_normal, view_ray) > 0.3 * length(view_ray)), solid);
    return unit_or(facing, vec3f(0.0, 0.0, 1.0));
}

// A pixel of a lit particle, in view space.
struct Facet {
    normal: vec3f,
    is_solid: bool,
    is_six_way: bool,
    axes: mat3x3f,  // Of a sprite: right, up and toward the camera.
    along: vec3f,  // The share of the light from each of those that it takes, if it is six-way,
    against: vec3f,  // and from the opposite ways.
}

// The share that it takes of the light from one direction, which is a unit.
fn diffuse_share(facet: Facet, to_light: vec3f) -> f32 {
    let wrap = select(0.6, 0.0, facet.is_solid);
    let own = to_light * facet.axes;
    return select(saturate((dot(facet.normal, to_light) + wrap) / (1.0 + wrap)), dot(own * own, select(facet.against, facet.along, own > vec3f())), facet.is_six_way);
}

// The same for light from all round.
fn ambient_share(facet: Facet) -> f32 {
    return dot(facet.along + facet.against, vec3f(1.0 / 6.0));
}
