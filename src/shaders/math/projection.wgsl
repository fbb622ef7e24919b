// What a projection matrix says of view space.

// Metres across one pixel at a point, in a viewport so many pixels high.
fn pixel_size(projection: mat4x4f, height: f32, point: vec3f) -> f32 {
    return 2.0 * max(projection[2].w * point.z + projection[3].w, 0.0) / (abs(projection[1].y) * height);
}

// Metres ahead of the camera, from clip space's z over its w.
fn distance_ahead(projection: mat4x4f, depth: f32) -> f32 {
    let divisor = projection[2].z - depth * projection[2].w;
    return select(1e18, (projection[3].z - depth * projection[3].w) / divisor, divisor != 0.0);
}

// The way in which the camera looks at a point, at any length.
fn ray_to(projection: mat4x4f, point: vec3f) -> vec3f {
    return select(point, vec3f(0.0, 0.0, -1.0), projection[2].w == 0.0);
}
