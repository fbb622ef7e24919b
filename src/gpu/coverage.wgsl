// Limits the pixels that one pass of blended things covers, so that no content can hold the GPU until its driver
// resets it.
//!include gpu/coverage.h

fn max_pixels(size: vec2f) -> f32 {
    return min(f32(kMaxCoveredViews) * size.x * size.y, f32(kMaxCoveredPixels));
}

// Atomic sums count patches of this many pixels, so that they do not overflow.
const kPixelsPerPatch = 256.0;

fn patches_in(pixels: f32) -> u32 {
    return u32(clamp(pixels / kPixelsPerPatch, 0.0, 0x1p24));
}

// How many lights each pixel may take, in a pass that lights this many. One light costs about a quarter of the rest of
// shading.
fn affordable_lights(pixels: f32, size: vec2f) -> u32 {
    return u32(clamp(4.0 * max_pixels(size) / max(pixels, 1.0), 2.0, 0x1p24));
}

// The area of that part of a triangle of clip space which lies in a viewport of this size.
fn triangle_pixels(a: vec4f, b: vec4f, c: vec4f, size: vec2f) -> f32 {
    // As (x, y, w). Each side of the view may add a corner.
    var polygon = array(a.xyw, b.xyw, c.xyw, vec3f(), vec3f(), vec3f(), vec3f(), vec3f());
    var corners = 3u;
    let inside = all(abs(a.xy) < a.ww) && all(abs(b.xy) < b.ww) && all(abs(c.xy) < c.ww);
    for (var side = 0u; side < 4u && !inside && corners > 0u; side++) {
        let plane = vec3f(vec2f(vec2u(0u, 1u) == vec2u(side / 2u)) * (f32(side % 2u) * 2.0 - 1.0), 1.0);
        var uncut = polygon;
        let count = corners;
        corners = 0u;
        for (var number = 0u; number < count && corners < 7u; number++) {
            let start = uncut[number];
            let end = uncut[(number + 1u) % count];
            let heights = vec2f(dot(plane, start), dot(plane, end));
            if (heights.x >= 0.0) {
                polygon[corners] = start;
                corners++;
            }
            if ((heights.x >= 0.0) != (heights.y >= 0.0)) {
                polygon[corners] = mix(start, end, heights.x / (heights.x - heights.y));
                corners++;
            }
        }
    }
    var twice = 0.0;
    let first = polygon[0].xy / max(polygon[0].z, 1e-20);
    for (var number = 2u; number < corners; number++) {
        let before = polygon[number - 1u];
        twice += determinant(mat2x2f(before.xy / max(before.z, 1e-20) - first, polygon[number].xy / max(polygon[number].z, 1e-20) - first));
    }
    return size.x * size.y * min(abs(twice) / 8.0, 1.0);
}
