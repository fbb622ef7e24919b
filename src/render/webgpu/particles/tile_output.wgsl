// Writes a tile's pixels into the picture, with the splats over them, and lists the tile for the composite.
//!include gpu/samples.wgsl
//!include render/webgpu/particles/light_sums.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/tile_image.wgsl
//!include render/webgpu/particles/tile_sum.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl

struct Tiles {
    vertices: atomic<u32>,  // The arguments of the composite's draws.
    instances: u32,
    // For each listed tile, its corner, its side and its flags. tile_masks.wgsl has the cells after those.
    @align(16) cells: array<vec4u>,
}

@group(0) @binding(auto) var<storage, read_write> tiles: Tiles;
@group(0) @binding(auto) var<storage, read> light: array<u32>;
@group(0) @binding(auto) var image: texture_storage_2d_array<rgba16float, write>;

var<workgroup> tile_flags: atomic<u32>;

// Each 32 threads are 8 pixels by 4, so that a small sprite keeps few of them waiting.
fn place_in_tile(thread: u32) -> vec2u {
    return vec2u((thread & 7u) | ((thread >> 2u) & 8u), ((thread >> 3u) & 3u) | ((thread >> 4u) & 12u));
}

// Only the last chunk of a view takes them.
@group(0) @binding(second_slot) var<uniform> takes_splats: u32;

fn splatted_at(pixel: vec2u) -> vec3f {
    if (takes_splats == 0u || any(pixel >= vec2u(view.size))) { return vec3f(); }
    let words = light_word(pixel) + vec3u(0u, 1u, 2u) * light_plane();
    return vec3f(vec3u(light[words.r], light[words.g], light[words.b])) / f32(kSplatUnit);
}

fn has_edge(sum: TileSum) -> bool {
    return most_of(sum.clear) + most_of(-sum.clear) > 1.0 / 256.0;
}

fn cap_of(sum: TileSum) -> vec3f {
    let room = saturate((sum.ceiling - sum.light) / max(sum.tint.rgb * mean_of(sum.clear), vec3f(1e-6)));
    return select(room, vec3f(1.0), (sum.ceiling > vec3f(0.999)) | vec3<bool>(has_edge(sum) || is_opaque(sum)));
}

fn flags_of(sum: TileSum) -> u32 {
    return select(0u, TileFlag_Edges, has_edge(sum)) | select(0u, TileFlag_Tinted, any(sum.tint != vec4f(1.0))) |
           select(0u, TileFlag_Capped, any(cap_of(sum) < vec3f(1.0))) | select(0u, TileFlag_Lit, any(sum.light != vec3f()) || mean_of(sum.clear) != 1.0);
}

fn write_pixel(pixel: vec2u, sum: TileSum, splatted: vec3f, flags: u32) {
    let own = select(sum.light, min(sum.light, sum.ceiling), has(view.flags, ViewFlag_Clamps));
    let opacities = 1.0 - sum.clear * f32(!is_opaque(sum));
    textureStore(image, pixel, kColorLayer, vec4f(min(own + splatted, vec3f(65504.0)), mean_of(opacities)));
    if (kSamples > 1u && has(flags, TileFlag_Edges)) {
        let shares = sum.shares + brightest(splatted) + 1e-20;
        textureStore(image, pixel, kOpacitiesLayer, vec4f(opacities));
        textureStore(image, pixel, kSharesLayer, vec4f(shares / mean_of(shares)));
    }
    if (has(flags, TileFlag_Capped)) { textureStore(image, pixel, kCapLayer, vec4f(cap_of(sum), 1.0)); }
    if (has(flags, TileFlag_Tinted)) { textureStore(image, pixel, tint_layer(), vec4f(sum.tint.rgb, 1.0 - sum.tint.a)); }
}

// Every thread of the workgroup must call it. Each stands for a square of the view, `scale` pixels across.
fn finish_tile(tile: vec2u, thread: u32, sum: TileSum, scale: u32) {
    let first = (tile * kTileSide + place_in_tile(thread)) * scale;
    let splatted = splatted_at(first);
    if (thread == 0u) { atomicStore(&tile_flags, select(0u, TileFlag_Lit, scale > 1u)); }
    workgroupBarrier();
    let own = flags_of(sum) | select(0u, TileFlag_Lit, any(splatted != vec3f()));
    if (own != 0u) { atomicOr(&tile_flags, own); }
    workgroupBarrier();
    let flags = atomicLoad(&tile_flags);
    if (flags == 0u) { return; }

    if (thread == 0u) {
        tiles.cells[atomicAdd(&tiles.vertices, 6u) / 6u] = vec4u(first, kTileSide * scale, flags);
        tiles.instances = 1u;
    }
    let end = min(first + scale, vec2u(view.size));
    for (var y = first.y; y < end.y; y++) {
        for (var x = first.x; x < end.x; x++) { write_pixel(vec2u(x, y), sum, splatted_at(vec2u(x, y)), flags); }
    }
}
