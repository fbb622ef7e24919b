// GLSL 3.30 lacks these, so for it they take the place of WGSL's own.

fn halves_of(word: u32) -> vec2u {
    return vec2u(word & 0xffffu, word >> 16u);
}

fn unpack2x16unorm(word: u32) -> vec2f {
    return vec2f(halves_of(word)) / 65535.0;
}

fn unpack2x16snorm(word: u32) -> vec2f {
    return max((vec2f(halves_of(word) ^ vec2u(0x8000u)) - 32768.0) / 32767.0, vec2f(-1.0));
}

// A record holds no infinity or NaN.
fn unpack2x16float(word: u32) -> vec2f {
    let size = halves_of(word & 0x7fff7fffu);
    let value = select(bitcast<vec2f>((size << vec2u(13u)) + (112u << 23u)), vec2f(size) * 0x1p-24, size < vec2u(0x400u));
    return select(value, -value, halves_of(word) > vec2u(0x7fffu));
}

// Of numbers from 0 to 65,504.
fn pack2x16float(value: vec2f) -> u32 {
    let normal = (bitcast<vec2u>(value) - ((112u << 23u) - 0x1000u)) >> vec2u(13u);
    let halves = vec2u(select(vec2f(normal), value * 0x1p24, value < vec2f(0x1p-14)));  // GLSL 3.30 selects no vector of integers.
    return halves.x | (halves.y << 16u);
}
