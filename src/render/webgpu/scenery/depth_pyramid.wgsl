// The cull's working buffer, and the depth pyramid in it. Each texel has the key of the farthest sample that it covers.
//!include render/webgpu/scenery/depth_keys.wgsl
//!include render/webgpu/scenery/scenery_layout.h
//!include render/webgpu/scenery/view.wgsl

@group(0) @binding(auto) var<storage, read_write> working: array<u32>;

struct PyramidLevel {
    first: u32,
    pixels: u32,  // Across one texel.
    size: vec2u,
}

// The viewport's own pixels, as the level below the first.
fn below_pyramid() -> PyramidLevel {
    return PyramidLevel(0u, 1u, vec2u(view.size));
}

fn level_above(level: PyramidLevel) -> PyramidLevel {
    let first = select(level.first + level.size.x * level.size.y, view.first_pyramid_texel, level.pixels == 1u);
    return PyramidLevel(first, level.pixels * kPyramidStep, (level.size + kPyramidStep - 1u) / kPyramidStep);
}

// Whether all of a box is behind the pyramid. `axes` are half its edges.
fn is_occluded(center: vec3f, axes: mat3x3f) -> bool {
    // These keep rounding from letting a flat thing hide itself. The second is in a float's last places.
    const kGrowth = 1.01;
    const kSlack = 32u;
    let margin = (kGrowth - 1.0) * length(abs(axes[0]) + abs(axes[1]) + abs(axes[2]));
    var low = vec2f(1.0);
    var high = vec2f(-1.0);
    var nearest = 0u;
    for (var corner = 0u; corner < 8u; corner++) {
        let point = center + axes * (vec3f((vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) * 2.0 - 1.0);
        let clip = view.clip_from_world * vec4f(point, 1.0);
        let nearer = view.clip_from_world * vec4f(point - view.ahead * margin, 1.0);
        let depth = nearer.z / nearer.w;
        if (nearer.w <= 0.0 || depth != saturate(depth)) { return false; }
        low = min(low, clip.xy / clip.w);
        high = max(high, clip.xy / clip.w);
        nearest = max(nearest, key_of(depth) + kSlack);
    }
    let first = vec2u(clamp((vec2f(low.x, -high.y) + 1.0) * view.size / 2.0 - 0.5, vec2f(), view.size - 1.0));
    let last = vec2u(clamp((vec2f(high.x, -low.y) + 1.0) * view.size / 2.0 + 0.5, vec2f(), view.size - 1.0));

    // The finest level in which it is about eight texels across.
    let width = max(last.x - first.x, last.y - first.y);
    var level = level_above(below_pyramid());
    for (var number = 1u; number < kPyramidLevels && width > 8u * level.pixels; number++) { level = level_above(level); }
    for (var y = first.y / level.pixels; y <= last.y / level.pixels; y++) {
        for (var x = first.x / level.pixels; x <= last.x / level.pixels; x++) {
            if (working[level.first + y * level.size.x + x] <= nearest) { return false; }
        }
    }
    return true;
}
