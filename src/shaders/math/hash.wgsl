// Counter-based random numbers. core/hash.h gives the same ones on the CPU.

fn scramble(value: u32) -> u32 {
    var x = (value ^ (value >> 16u)) * 0x21f0aaadu;
    x = (x ^ (x >> 15u)) * 0x735a2d97u;
    return x ^ (x >> 15u);
}

fn derive(key: u32, counter: u32) -> u32 {
    return scramble(key + (counter + 1u) * 0x9e3779b9u);
}

fn unit_random(key: u32, counter: u32) -> f32 {
    return f32(derive(key, counter) >> 8u) / 16777216.0;
}
