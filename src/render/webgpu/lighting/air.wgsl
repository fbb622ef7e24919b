// The sky's light and the fog, from `around`.
//!include runtime/lights/records.h

fn sky_light(up: f32) -> vec3f {
    return mix(around.ground_color.rgb, around.sky_color.rgb, saturate(0.5 + 0.5 * up));
}

// The fog's colour along a line of sight.
fn haze(sight: vec3f) -> vec3f {
    let glow = exp2(4.0 * (dot(sight, around.to_sun) - 1.0) - 9.0 * sqrt(sight.y * sight.y + 0.001));
    return around.fog_color.rgb + around.sun_color * around.fog_color.w * glow;
}

// The share of light that gets from a point at a height in the world to an eye at a distance.
fn clearness(height: f32, to_eye: vec3f, distance: f32) -> f32 {
    // The density's mean along the line of sight, from the exponents at its ends.
    let ends = -around.fog_thinning * (vec2f(height, height + to_eye.y * distance) - around.fog_height);
    let gap = max(abs(ends.x - ends.y), 1e-3);
    return exp(-around.fog_density * distance * exp(min(max(ends.x, ends.y), 40.0)) * (1.0 - exp(-gap)) / gap);
}
