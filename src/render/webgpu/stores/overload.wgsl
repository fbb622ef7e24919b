// What passes gave up to stay within their limits on coverage. Each word is the worst since the CPU last read it.

struct Overload {
    scale: atomic<u32>,  // Sprites were shaded at one pixel in so many, across and down.
    sprites: atomic<u32>,  // Left out of one view.
    triangles: atomic<u32>,  // Of transparent scenery, likewise.
    light_limit: atomic<u32>,  // The complement of the fewest lights that a pixel was allowed.
}

@group(0) @binding(auto) var<storage, read_write> overload: Overload;

fn note_light_limit(lights: u32) {
    if (atomicLoad(&overload.light_limit) < ~lights) { atomicMax(&overload.light_limit, ~lights); }
}
