// 64-bit two's-complement integers as (low word, high word). WGSL has none, and time needs them.

alias Int64 = vec2u;

fn int64(value: u32) -> Int64 {
    return Int64(value, 0u);
}

fn int64_add(a: Int64, b: Int64) -> Int64 {
    let low = a.x + b.x;
    return Int64(low, a.y + b.y + u32(low < a.x));
}

fn int64_sub(a: Int64, b: Int64) -> Int64 {
    return Int64(a.x - b.x, a.y - b.y - u32(a.x < b.x));
}

fn int64_negative(a: Int64) -> bool {
    return a.y >= 0x80000000u;
}

fn int64_less(a: Int64, b: Int64) -> bool {
    return int64_negative(int64_sub(a, b));
}

fn int64_min(a: Int64, b: Int64) -> Int64 {
    return select(b, a, int64_less(a, b));
}

fn int64_max(a: Int64, b: Int64) -> Int64 {
    return select(a, b, int64_less(a, b));
}

fn int64_to_float(a: Int64) -> f32 {
    let negative = int64_negative(a);
    let size = select(a, int64_sub(int64(0u), a), negative);
    return (f32(size.y) * 4294967296.0 + f32(size.x)) * select(1.0, -1.0, negative);
}

// Rounds down.
fn int64_from_float(value: f32) -> Int64 {
    let size = abs(floor(value));
    let high = floor(size / 4294967296.0);
    let result = Int64(u32(size - high * 4294967296.0), u32(high));
    return select(result, int64_sub(int64(0u), result), value < 0.0);
}

fn int64_product(a: u32, b: u32) -> Int64 {
    let low = (a & 0xffffu) * (b & 0xffffu);
    let middle = (a >> 16u) * (b & 0xffffu) + (low >> 16u);
    let other_middle = (a & 0xffffu) * (b >> 16u) + (middle & 0xffffu);
    return Int64(a * b, (a >> 16u) * (b >> 16u) + (middle >> 16u) + (other_middle >> 16u));
}

// The low 64 bits of a * b.
fn int64_mul(a: Int64, b: Int64) -> Int64 {
    return int64_product(a.x, b.x) + Int64(0u, a.x * b.y + a.y * b.x);
}

// For a shift from 1 to 31.
fn int64_shift_left(a: Int64, shift: u32) -> Int64 {
    return Int64(a.x << shift, (a.y << shift) | (a.x >> (32u - shift)));
}

// Unsigned, for a shift from 1 to 31.
fn int64_shift_right(a: Int64, shift: u32) -> Int64 {
    return Int64((a.x >> shift) | (a.y << (32u - shift)), a.y >> shift);
}

// The low 64 bits of (a * b) >> shift. Unsigned, for a shift from 1 to 31.
fn int64_scale(a: Int64, b: Int64, shift: u32) -> Int64 {
    let cross_terms = int64_add(int64_product(a.x, b.y), int64_product(a.y, b.x));
    let sum = int64_add(int64_shift_right(int64_product(a.x, b.x), shift), int64_shift_left(cross_terms, 32u - shift));
    return sum + Int64(0u, (a.y * b.y) << (32u - shift));
}

// a * fraction / 2^32, for a >= 0.
fn int64_part(a: Int64, fraction: u32) -> Int64 {
    return int64_add(int64_product(a.y, fraction), int64(int64_product(a.x, fraction).y));
}

struct Division {
    quotient: Int64,
    remainder: Int64,
}

// Rounds down, for a divisor above zero. Each float estimate settles some twenty more bits.
fn int64_divide(a: Int64, divisor: Int64) -> Division {
    var result = Division(int64(0u), a);
    for (var estimate = 0; estimate < 6; estimate++) {
        let under = int64_negative(result.remainder);
        if (!under && int64_less(result.remainder, divisor)) { break; }
        let ratio = int64_to_float(result.remainder) / int64_to_float(divisor);
        let change = int64_from_float(select(max(ratio, 1.0), min(ratio, -1.0), under));
        result.quotient = int64_add(result.quotient, change);
        result.remainder = int64_sub(result.remainder, int64_mul(change, divisor));
    }
    return result;
}
