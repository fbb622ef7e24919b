// Bounds the pixels that one pass covers, so that no content can hold the GPU until its driver resets it.
// What is large adds its estimate to a sum, and is left out once that is full. Which ones then go is a race.

// Sums count in these, so that they do not wrap. An instance or a triangle that covers less is never left out.
const kPixelsPerPatch = 256.0;

// A second or two of the slowest path on an H100.
fn max_patches(size: vec2f) -> u32 {
    return u32(min(4096.0 * size.x * size.y, 0x1p31) / kPixelsPerPatch);
}

// A light costs a pixel about a quarter of what the rest does, so lights give way long before anything is left out.
fn affordable_lights(patches: u32, size: vec2f) -> u32 {
    return max(4u * max_patches(size) / max(patches, 1u), 2u);
}

fn patches_in(pixels: f32) -> u32 {
    return u32(clamp(pixels / kPixelsPerPatch, 0.0, 0x1p24));
}

// Of a triangle in clip space, in a viewport of this size. One that passes the eye may cover all of it.
fn triangle_pixels(a: vec4f, b: vec4f, c: vec4f, size: vec2f) -> f32 {
    let x = vec3f(a.x, b.x, c.x);
    let y = vec3f(a.y, b.y, c.y);
    let w = vec3f(a.w, b.w, c.w);
    if (all(x > w) || all(x < -w) || all(y > w) || all(y < -w) || all(w <= vec3f())) { return 0.0; }
    let share = abs(determinant(mat3x3f(x, y, w))) / max(8.0 * w.x * w.y * w.z, 1e-30);
    return size.x * size.y * select(min(share, 1.0), 1.0, any(w <= vec3f()));
}
