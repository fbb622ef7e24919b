// For flock.json: brazier view examples/flock.json --wgsl examples/flock.wgsl

// Steers toward a goal that runs along a figure of eight.
fn chase(particle: MotionInput) -> vec3f {
    let phase = 1.5 * particle.age;
    let goal = vec3f(2.0 * sin(phase), 1.0 + 0.8 * sin(2.0 * phase), 0.0);
    return (8.0 + 10.0 * particle.random) * (goal - particle.position) - 2.0 * particle.velocity;
}

// A thin rim and a highlight.
fn bubble(pixel: LookInput) -> vec4f {
    let radius = length(pixel.point);
    let rim = smoothstep(0.6, 0.95, radius) * (1.0 - smoothstep(0.95, 1.0, radius));
    let glint = 1.0 - smoothstep(0.0, 0.25, distance(pixel.point, vec2f(-0.35, 0.35)));
    return vec4f(pixel.color.rgb, pixel.color.a * (rim + glint));
}
