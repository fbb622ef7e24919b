// Laying a coarse picture of particles over a finer scene, with no halo where the scene's depth jumps.

// The pixel of the view whose depth a coarse one is tested against.
fn depth_pixel(coarse: vec2u, scale: u32, size: vec2f) -> vec2u {
    return min(coarse * scale + scale / 2u, vec2u(size) - 1u);
}

// For the four coarse pixels round a fine one, row by row. `past` is how far it lies from the first to the last. Those
// whose scene lies about as many metres away as its own count as in bilinear filtering, and the rest hardly at all.
fn upsample_weights(past: vec2f, distances: vec4f, own: f32) -> vec4f {
    let bilinear = vec4f(1.0 - past.x, past.x, 1.0 - past.x, past.x) * vec4f(1.0 - past.yy, past.yy);
    let gaps = 1.0 + min(abs(distances - own) / max(0.02 * abs(own), 1e-6), vec4f(1e4));
    let weights = (bilinear + 1e-3) / (gaps * gaps);
    return weights / dot(weights, vec4f(1.0));
}
