// Easing curves for tweens. core/easing.cpp has the same on the CPU.

fn ease_in(family: u32, u: f32) -> f32 {
    let exponential = (exp2(10.0 * u) - 1.0) / 1023.0;
    switch (family) {
        case 0u: { return u * u; }
        case 1u: { return u * u * u; }
        case 2u: { return u * u * u * u; }
        case 3u: { return u * u * u * u * u; }
        case 4u: { return 1.0 - cos(u * 1.57079633); }
        case 5u: { return 1.0 - sqrt(max(1.0 - u * u, 0.0)); }
        case 6u: { return exponential; }
        case 7u: { return u * u * (u + 1.70158 * (u - 1.0)); }
        case 8u: { return exponential * cos((1.0 - u) * 20.94395102); }
        default: {}
    }
    var time = (1.0 - u) * 2.75;
    var half_flight = 1.0;
    while (time > half_flight && half_flight > 0.125) {
        time -= 1.5 * half_flight;
        half_flight /= 2.0;
    }
    return half_flight * half_flight - time * time;
}

fn ease(easing: u32, u: f32) -> f32 {
    if (easing == 0u) { return u; }
    let direction = (easing - 1u) % 3u;
    let mirrored = direction == 1u || (direction == 2u && u >= 0.5);
    let stretch = select(1.0, 2.0, direction == 2u);
    let eased = ease_in((easing - 1u) / 3u, select(u, 1.0 - u, mirrored) * stretch) / stretch;
    return select(eased, 1.0 - eased, mirrored);
}
