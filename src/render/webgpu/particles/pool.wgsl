// The 16-byte cells that only the GPU writes, and that last from frame to frame. With POOL_OVERFLOWS they are more than
// one buffer holds, and the rest are in a texture.
//!include render/webgpu/stores/pool_layout.h

@group(0) @binding(auto) var<storage, read_write> pool: array<vec4u>;

//!if POOL_OVERFLOWS
@group(0) @binding(auto) var pool_overflow: texture_storage_2d_array<r32uint, read_write>;

// The first of a cell's four texels, and its layer.
fn overflow_texel(address: u32) -> vec3u {
    let cell = address - arrayLength(&pool);
    return vec3u(cell % kOverflowColumns * 4u, cell / kOverflowColumns % kOverflowRows, cell / (kOverflowColumns * kOverflowRows));
}

fn pool_cell(address: u32) -> vec4u {
    if (address < arrayLength(&pool)) { return pool[address]; }
    let texel = overflow_texel(address);
    var cell = vec4u();
    for (var word = 0u; word < 4u; word++) { cell = vec4u(cell.yzw, textureLoad(pool_overflow, texel.xy + vec2u(word, 0u), texel.z).x); }
    return cell;
}

fn set_pool_cell(address: u32, cell: vec4u) {
    if (address < arrayLength(&pool)) {
        pool[address] = cell;
        return;
    }
    let texel = overflow_texel(address);
    for (var word = 0u; word < 4u; word++) { textureStore(pool_overflow, texel.xy + vec2u(word, 0u), texel.z, vec4u(cell[word])); }
}
//!else
fn pool_cell(address: u32) -> vec4u {
    return pool[address];
}

fn set_pool_cell(address: u32, cell: vec4u) {
    pool[address] = cell;
}
//!endif
