// A speck is an instance so small that most of its triangles cover no sample. This finds those that may, and keeps any
// in doubt, so that the picture is the same as with all of them.
//!include render/webgpu/scenery/instance.wgsl
//!include render/webgpu/scenery/scenery_layout.h
//!include render/webgpu/scenery/view.wgsl
//!include shaders/math/flags.wgsl

// A triangle that is wider than this is kept with no test.
const kWidestTested = 6.0;

// Where the vertex that index `word` names is on the screen. The result's z is 0 if it is behind the eye, and else 1.
fn to_pixels(placed: Placed, word: u32) -> vec3f {
    let clip = view.clip_from_world * vec4f(to_world(placed, vertex_at(index_at(word)).position), 1.0);
    return vec3f((clip.xy / max(clip.w, 1e-20) * vec2f(0.5, -0.5) + 0.5) * view.size, f32(clip.w > 0.0));
}

// WebGPU's pattern of four samples, or the pixel's centre.
fn sample_offset(sample: u32) -> vec2f {
    if (!has(view.flags, SceneryFlag_Multisampled)) { return vec2f(0.5); }
    return vec2f(f32((0x5173u >> (4u * sample)) & 15u), f32(1u + 2u * sample)) / 8.0;
}

fn covers_a_sample(a: vec2f, b: vec2f, c: vec2f) -> bool {
    let edges_x = vec3f(b.x - a.x, c.x - b.x, a.x - c.x);
    let edges_y = vec3f(b.y - a.y, c.y - b.y, a.y - c.y);
    // In pixels: more than hardware moves a vertex by snapping it, which may be to a sixteenth. A kernel does not snap.
    let margin = select(0.07, 0.01, has(view.flags, SceneryFlag_Deferred));
    let slack = margin * (abs(edges_x) + abs(edges_y));
    // Pixels run downward, so a front face has a negative area here.
    if (edges_x.x * edges_y.y - edges_y.x * edges_x.y > slack.x + slack.y + slack.z) { return false; }

    let low = max(min(a, min(b, c)) - margin, vec2f());
    let high = min(max(a, max(b, c)) + margin, view.size);
    if (any(low > high)) { return false; }
    if (any(high - low > vec2f(kWidestTested))) { return true; }
    for (var sample = 0u; sample < select(1u, 4u, has(view.flags, SceneryFlag_Multisampled)); sample++) {
        let first = ceil(low - sample_offset(sample)) + sample_offset(sample);
        for (var y = first.y; y <= high.y; y += 1.0) {
            for (var x = first.x; x <= high.x; x += 1.0) {
                if (all(edges_x * (y - vec3f(a.y, b.y, c.y)) - edges_y * (x - vec3f(a.x, b.x, c.x)) <= slack)) { return true; }
            }
        }
    }
    return false;
}

// A bit for each triangle.
fn covering_triangles(placed: Placed, first_index: u32, count: u32) -> u32 {
    var mask = 0u;
    for (var triangle = 0u; triangle < count; triangle++) {
        let word = first_index + 3u * triangle;
        let a = to_pixels(placed, word);
        let b = to_pixels(placed, word + 1u);
        let c = to_pixels(placed, word + 2u);
        if (a.z * b.z * c.z == 0.0 || covers_a_sample(a.xy, b.xy, c.xy)) { mask |= 1u << triangle; }
    }
    return mask;
}
