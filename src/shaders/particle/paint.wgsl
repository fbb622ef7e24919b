// The values that differ between two sprites of one look, and how they are read from a packed sprite.

struct Paint {
    look: u32,  // The address of its LookRecord.
    level: f32,  // The mip level.
    frame: f32,
    scroll: f32,
    color: vec3f,
    opacity: f32,
    core: vec3f,
    outer: vec3f,
    shift: vec2f,  // Of the image, in halves of its size.
    dissolve: f32,
    distortion: f32,
    faded: f32,  // The share of each pixel that a fade has taken.
    finer: vec2f,  // Levels by which U alone and V alone would be below `level`. It is known only for meshes and ribbons.
}

fn unpack_paint(words: vec3u, more_color: vec4u, details: vec2u) -> Paint {
    // Opacity is kept as its root: that of a distant speck is below a half float's range.
    let blue_and_root = unpack2x16float(more_color.x);
    let between = unpack2x16float(more_color.z);
    // A distortion fades by its opacity, so one number can hold either. The other is negative.
    let distortion_or_fade = unpack2x16float(details.y).y;
    return Paint(words.x >> 9u, f32(words.x & 511u) / 32.0, f32(words.y >> 12u) / 256.0, f32(words.y & 4095u) / 4096.0,
                 vec3f(unpack2x16float(words.z), blue_and_root.x), blue_and_root.y * blue_and_root.y,
                 vec3f(unpack2x16float(more_color.y), between.x), vec3f(between.y, unpack2x16float(more_color.w)),
                 unpack2x16unorm(details.x), unpack2x16float(details.y).x, max(distortion_or_fade, 0.0), max(-distortion_or_fade, 0.0), vec2f());
}
