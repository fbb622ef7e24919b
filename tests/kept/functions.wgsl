fn lift(particle: MotionInput) -> vec3f {
    return vec3f(0.0, particle.random + particle.age / particle.life, 0.0) - 0.1 * (particle.position + particle.velocity);
}

fn stripes(pixel: LookInput) -> vec4f {
    return pixel.color * step(pixel.dissolve, fract(2.0 * pixel.point.x + pixel.random + pixel.scroll.x));
}
