// Finding the point and spot lights at a pixel, for the passes that shade.
//!include render/webgpu/lighting/cluster_layout.h
//!include render/webgpu/lighting/visible_lights.wgsl

@group(0) @binding(auto) var<storage, read> visible_lights: VisibleLights;
@group(0) @binding(auto) var<storage, read> clusters: array<u32>;

// The range (x, y] of `clusters` that holds the numbers of up to `max_lights` lights. `share` runs from 0 to 1 across
// the viewport, and `depth` is metres ahead of the camera.
fn cluster_at(share: vec2f, depth: f32, max_lights: u32) -> vec2u {
    let grid = visible_lights.grid;
    let slice = slice_at(grid, depth);
    if (slice < 0.0 || slice >= f32(kSlices)) { return vec2u(); }
    let tiles = vec2u(kTileColumns, kTileRows);
    let start = cluster_start(grid, min(vec2u(share * vec2f(tiles)), tiles - 1u), u32(slice));
    return vec2u(start, start + min(clusters[start], max_lights));
}
