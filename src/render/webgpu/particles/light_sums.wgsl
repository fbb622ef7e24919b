// Where a pixel's sums of light are, for what writes them and what reads them. They are a plane for each channel.

fn light_plane() -> u32 {
    return u32(view.size.x) * u32(view.size.y);
}

fn light_word(pixel: vec2u) -> u32 {
    return pixel.y * u32(view.size.x) + pixel.x;
}
