// The layout of the buffer that splats and tiles write: one plane of words for each channel, row by row.
//!include render/webgpu/particles/view.wgsl

fn light_plane() -> u32 {
    return u32(view.size.x) * u32(view.size.y);
}

fn light_word(pixel: vec2u) -> u32 {
    return pixel.y * u32(view.size.x) + pixel.x;
}
