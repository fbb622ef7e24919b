// The list of lights that reach a view, and the layout of the view's clusters. The view is cut into tiles, and
// each tile into slices of depth. Each such cluster lists the lights that reach it.
//!include render/webgpu/lighting/cluster_layout.h
//!include shaders/math/light.wgsl

// kVisibleLightBytes is its size.
struct VisibleLight {
    position: vec3f,  // From the eye, in the world's axes.
    inverse_range: f32,
    color: vec3f,
    size_squared: f32,
    cone: vec4f,  // A ConeRecord's plane.
}

// kClusterGridBytes is its size.
struct ClusterGrid {
    count: u32,  // Of the visible lights.
    stride: u32,  // Words of a cluster: its count, then its lights.
    nearest: f32,  // Slices run from this depth to the far side of the farthest light,
    knee: f32,  // and deepen as they go once this far in.
    slices_per_octave: f32,
    spots: u32,  // How many of those lights have a cone.
}

struct VisibleLights {
    grid: ClusterGrid,
    @align(16) list: array<VisibleLight>,
}

fn slice_at(grid: ClusterGrid, depth: f32) -> f32 {
    return log2(max(1.0 + (depth - grid.nearest) / grid.knee, 1e-6)) * grid.slices_per_octave;
}

fn slice_start(grid: ClusterGrid, slice: u32) -> f32 {
    return grid.nearest + grid.knee * (exp2(f32(slice) / grid.slices_per_octave) - 1.0);
}

fn cluster_start(grid: ClusterGrid, tile: vec2u, slice: u32) -> u32 {
    return ((tile.y * kTileColumns + tile.x) * kSlices + slice) * grid.stride;
}

fn falloff(light: VisibleLight, distance_squared: f32) -> f32 {
    return point_falloff(distance_squared, light.inverse_range, light.size_squared);
}
