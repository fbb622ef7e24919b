// Lays the picture that splats and tiles made over the target, one listed tile at a time.
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/tile_image.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl

@group(0) @binding(auto) var<storage, read> tiles: array<vec4u>;  // As in tile_output.wgsl.
@group(0) @binding(auto) var image: texture_2d_array<f32>;

// Each draw takes the whole list, and skips the tiles whose flags, under `mask`, are not `wanted`.
fn corner_of_tile(vertex_number: u32, mask: u32, wanted: u32) -> vec4f {
    let tile = tiles[1u + vertex_number / 6u];
    let corner = 0x312210u >> (4u * (vertex_number % 6u));
    let pixel = min(vec2f(tile.xy + tile.z * (vec2u(corner, corner >> 1u) & vec2u(1u))), view.size);
    return select(kNowhere, vec4f((pixel / view.size - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0), (tile.w & mask) == wanted);
}

@vertex
fn cap_vertex(@builtin(vertex_index) number: u32) -> @builtin(position) vec4f {
    return corner_of_tile(number, TileFlag_Capped, TileFlag_Capped);
}

@vertex
fn tint_vertex(@builtin(vertex_index) number: u32) -> @builtin(position) vec4f {
    return corner_of_tile(number, TileFlag_Tinted, TileFlag_Tinted);
}

@vertex
fn color_vertex(@builtin(vertex_index) number: u32) -> @builtin(position) vec4f {
    return corner_of_tile(number, TileFlag_Edges, 0u);
}

@vertex
fn edge_vertex(@builtin(vertex_index) number: u32) -> @builtin(position) vec4f {
    return corner_of_tile(number, TileFlag_Edges, TileFlag_Edges);
}

fn texel_at(position: vec4f, layer: u32) -> vec4f {
    return textureLoad(image, vec2u(position.xy - view.corner), layer, 0);
}

@fragment
fn cap_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return texel_at(position, kCapLayer);
}

@fragment
fn tint_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return texel_at(position, tint_layer());
}

@fragment
fn color_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = texel_at(position, kColorLayer);
    if (all(color == vec4f())) { discard; }
    return color;
}

@fragment
fn edge_fragment(@builtin(position) position: vec4f, @builtin(sample_index) sample: u32) -> @location(0) vec4f {
    let color = vec4f(texel_at(position, kColorLayer).rgb * texel_at(position, kSharesLayer)[sample], texel_at(position, kOpacitiesLayer)[sample]);
    if (all(color == vec4f())) { discard; }
    return min(color, vec4f(65504.0));
}
