// Limits the pixels that one pass covers, so that no content can hold the GPU until its driver resets it.
// Each large thing adds an estimate of its pixels to a sum, and is left out once the sum is past the limit.
// Which ones are left out then depends on the order in which threads run.

// Sums count patches of this many pixels, so that they do not overflow. What covers less than one is never left out.
const kPixelsPerPatch = 256.0;

// The limit for a viewport of this size: a second or two of the slowest path on an H100.
fn max_patches(size: vec2f) -> u32 {
    return u32(min(4096.0 * size.x * size.y, 0x1p31) / kPixelsPerPatch);
}

// How many lights each pixel may take, in a pass that covers this many patches. One light costs about a quarter of the
// rest of shading, so lights are dropped long before any geometry is.
fn affordable_lights(patches: u32, size: vec2f) -> u32 {
    return max(4u * max_patches(size) / max(patches, 1u), 2u);
}

fn patches_in(pixels: f32) -> u32 {
    return u32(clamp(pixels / kPixelsPerPatch, 0.0, 0x1p24));
}

// The area of a triangle of clip space, in a viewport of this size. One that reaches behind the eye counts as all of it.
fn triangle_pixels(a: vec4f, b: vec4f, c: vec4f, size: vec2f) -> f32 {
    let x = vec3f(a.x, b.x, c.x);
    let y = vec3f(a.y, b.y, c.y);
    let w = vec3f(a.w, b.w, c.w);
    if (all(x > w) || all(x < -w) || all(y > w) || all(y < -w) || all(w <= vec3f())) { return 0.0; }
    let share = abs(determinant(mat3x3f(x, y, w))) / max(8.0 * w.x * w.y * w.z, 1e-30);
    return size.x * size.y * select(min(share, 1.0), 1.0, any(w <= vec3f()));
}
