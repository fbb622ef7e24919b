// The layout of the buffer that splats add to: one plane of fixed-point words for each channel, row by row.
//!include render/webgpu/particles/view.wgsl

// A sum that has this bit is saturated.
const kFull = 0x80000000u;

fn light_plane() -> u32 {
    return u32(view.size.x) * u32(view.size.y);
}

fn light_word(pixel: vec2u) -> u32 {
    return pixel.y * u32(view.size.x) + pixel.x;
}
