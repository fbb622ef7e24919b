// The lights that reach a view, and how its clusters are laid out.
//!include core/ranges.h
//!include runtime/lights/records.h

// kShiningLightBytes is its size.
struct ShiningLight {
    position: vec3f,  // From the eye, in the world's axes.
    inverse_range: f32,
    color: vec3f,
    size_squared: f32,
}

// kShiningHeaderBytes is its size.
struct ShiningHeader {
    count: u32,
    stride: u32,  // Words of a cluster: its count, then its lights.
    nearest: f32,  // Slices run from this depth to the far side of the farthest light,
    knee: f32,  // and deepen as they go once this far in.
    slices_per_octave: f32,
}

struct Shining {
    header: ShiningHeader,
    @align(16) lights: array<ShiningLight>,
}

fn slice_at(header: ShiningHeader, depth: f32) -> f32 {
    return log2(max(1.0 + (depth - header.nearest) / header.knee, 1e-6)) * header.slices_per_octave;
}

fn slice_start(header: ShiningHeader, slice: u32) -> f32 {
    return header.nearest + header.knee * (exp2(f32(slice) / header.slices_per_octave) - 1.0);
}

fn cluster_start(header: ShiningHeader, tile: vec2u, slice: u32) -> u32 {
    return ((tile.y * kTileColumns + tile.x) * kSlices + slice) * header.stride;
}

// The words of `clusters` after the first and up to the second list up to `most` lights at a share of the viewport and a depth.
fn cluster_at(share: vec2f, depth: f32, most: u32) -> vec2u {
    let header = shining.header;
    let slice = slice_at(header, depth);
    if (slice < 0.0 || slice >= f32(kSlices)) { return vec2u(); }
    let tiles = vec2u(kTileColumns, kTileRows);
    let start = cluster_start(header, min(vec2u(share * vec2f(tiles)), tiles - 1u), u32(slice));
    return vec2u(start, start + min(clusters[start], most));
}

fn falloff(light: ShiningLight, distance_squared: f32) -> f32 {
    let share = distance_squared * light.inverse_range * light.inverse_range;
    let window = saturate(1.0 - share * share);
    return window * window / (distance_squared + light.size_squared);
}
