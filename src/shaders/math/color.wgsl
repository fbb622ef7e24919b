// The sRGB transfer curve, continued above 1.

fn to_linear(display: vec3f) -> vec3f {
    let c = max(display, vec3f());
    return select(pow((c + 0.055) / 1.055, vec3f(2.4)), c / 12.92, c <= vec3f(0.04045));
}

fn to_display(light: vec3f) -> vec3f {
    let c = max(light, vec3f());
    return select(1.055 * pow(c, vec3f(1.0 / 2.4)) - 0.055, c * 12.92, c <= vec3f(0.0031308));
}
