// Ambient light from the sky, and height fog.
//!include render/webgpu/lighting/environment.wgsl
//!include shaders/math/light.wgsl

// `up` is the Y of a surface's normal.
fn sky_light(up: f32) -> vec3f {
    return hemisphere_light(environment.ground_color.rgb, environment.sky_color.rgb, up);
}

// The fog's colour along a line of sight.
fn fog_color_along(view_ray: vec3f) -> vec3f {
    let glow = exp2(4.0 * (dot(view_ray, environment.to_sun) - 1.0) - 9.0 * sqrt(view_ray.y * view_ray.y + 0.001));
    return environment.fog_color.rgb + environment.sun_color * environment.fog_color.w * glow;
}

// The share of light that gets through the fog, from a point at `height` in the world to an eye `distance` away.
fn fog_transmittance(height: f32, to_eye: vec3f, distance: f32) -> f32 {
    // The density's mean along the line of sight, from the exponents at its ends.
    let ends = -environment.fog_thinning * (vec2f(height, height + to_eye.y * distance) - environment.fog_height);
    let gap = max(abs(ends.x - ends.y), 1e-3);
    return exp(-environment.fog_density * distance * exp(min(max(ends.x, ends.y), 40.0)) * (1.0 - exp(-gap)) / gap);
}
