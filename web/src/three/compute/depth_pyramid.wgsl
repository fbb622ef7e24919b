// The farthest depth in each tile of 8 × 8 pixels, and then in each 2 × 2 of those, level after level. cull.wgsl reads it.
// depth_pyramid.ts swaps the texture's type for MSAA, where the last argument of a load is a sample and not a level.

struct Pyramid {
    viewport: vec4f,
    size: vec2u,
    sign: f32,
    depths: array<f32>,
}

@group(0) @binding(0) var<storage, read_write> pyramid: Pyramid;
@group(0) @binding(1) var depth: texture_depth_2d;

const kSamples = 1;

@compute @workgroup_size(8, 8)
fn reduce_pixels(@builtin(global_invocation_id) tile: vec3u) {
    if (any(tile.xy >= pyramid.size)) { return; }
    let corner = vec2i(pyramid.viewport.xy);
    let last = min(corner + vec2i(pyramid.viewport.zw), vec2i(textureDimensions(depth))) - 1;
    var farthest = -1e30;
    for (var load = 0; load < 64 * kSamples; load++) {
        let pixel = clamp(corner + 8 * vec2i(tile.xy) + vec2i(load & 7, (load >> 3u) & 7), vec2i(), last);
        farthest = max(farthest, textureLoad(depth, pixel, load >> 6u) * pyramid.sign);
    }
    pyramid.depths[tile.y * pyramid.size.x + tile.x] = farthest;
}

// One workgroup, since the levels are small and each needs the one before.
@compute @workgroup_size(256)
fn reduce_tiles(@builtin(local_invocation_index) thread: u32) {
    var size = pyramid.size;
    var start = 0u;
    for (var level = 0; level < 10; level++) {
        let next = (size + 1u) / 2u;
        let end = start + size.x * size.y;
        for (var at = thread; at < next.x * next.y; at += 256u) {
            let low = 2u * vec2u(at % next.x, at / next.x);
            let high = min(low + 1u, size - 1u);
            let upper = start + low.y * size.x;
            let lower = start + high.y * size.x;
            pyramid.depths[end + at] = max(max(pyramid.depths[upper + low.x], pyramid.depths[upper + high.x]),
                                           max(pyramid.depths[lower + low.x], pyramid.depths[lower + high.x]));
        }
        storageBarrier();
        start = end;
        size = next;
    }
}
