// How much light arrives from the sky, from a point, and through a cone.

// `up` is how far a surface's normal points up in the world.
fn hemisphere_light(ground: vec3f, sky: vec3f, up: f32) -> vec3f {
    return mix(ground, sky, saturate(0.5 + 0.5 * up));
}

fn point_falloff(distance_squared: f32, inverse_range: f32, size_squared: f32) -> f32 {
    let share = distance_squared * inverse_range * inverse_range;
    let window = saturate(1.0 - share * share);
    return window * window / (distance_squared + size_squared);
}

// `plane` is a ConeRecord's. It adds a tenth to a loop over lights, and a branch round it saves little of that. So such a
// loop takes `has_spots` as a constant, and is called in two places.
fn cone_falloff(plane: vec4f, to_light: vec3f) -> f32 {
    return smoothstep(0.0, 1.0, dot(plane, vec4f(to_light, 1.0)));
}
