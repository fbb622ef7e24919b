// 64-bit two's-complement integers as (low word, high word), for time.

alias Wide = vec2u;

fn wide(value: u32) -> Wide {
    return Wide(value, 0u);
}

fn wide_add(a: Wide, b: Wide) -> Wide {
    let low = a.x + b.x;
    return Wide(low, a.y + b.y + u32(low < a.x));
}

fn wide_sub(a: Wide, b: Wide) -> Wide {
    return Wide(a.x - b.x, a.y - b.y - u32(a.x < b.x));
}

fn wide_negative(a: Wide) -> bool {
    return a.y >= 0x80000000u;
}

fn wide_less(a: Wide, b: Wide) -> bool {
    return wide_negative(wide_sub(a, b));
}

fn wide_min(a: Wide, b: Wide) -> Wide {
    return select(b, a, wide_less(a, b));
}

fn wide_max(a: Wide, b: Wide) -> Wide {
    return select(a, b, wide_less(a, b));
}

fn wide_to_float(a: Wide) -> f32 {
    let negative = wide_negative(a);
    let size = select(a, wide_sub(Wide(), a), negative);
    return (f32(size.y) * 4294967296.0 + f32(size.x)) * select(1.0, -1.0, negative);
}

// Rounds down.
fn wide_from_float(value: f32) -> Wide {
    let size = abs(floor(value));
    let high = floor(size / 4294967296.0);
    let result = Wide(u32(size - high * 4294967296.0), u32(high));
    return select(result, wide_sub(Wide(), result), value < 0.0);
}

fn wide_product(a: u32, b: u32) -> Wide {
    let low = (a & 0xffffu) * (b & 0xffffu);
    let middle = (a >> 16u) * (b & 0xffffu) + (low >> 16u);
    let other_middle = (a & 0xffffu) * (b >> 16u) + (middle & 0xffffu);
    return Wide(a * b, (a >> 16u) * (b >> 16u) + (middle >> 16u) + (other_middle >> 16u));
}

// The low 64 bits of a * b.
fn wide_mul(a: Wide, b: Wide) -> Wide {
    return wide_product(a.x, b.x) + Wide(0u, a.x * b.y + a.y * b.x);
}

// For a shift from 1 to 31.
fn wide_shift_left(a: Wide, shift: u32) -> Wide {
    return Wide(a.x << shift, (a.y << shift) | (a.x >> (32u - shift)));
}

// Unsigned, for a shift from 1 to 31.
fn wide_shift_right(a: Wide, shift: u32) -> Wide {
    return Wide((a.x >> shift) | (a.y << (32u - shift)), a.y >> shift);
}

// The low 64 bits of (a * b) >> shift. Unsigned, for a shift from 1 to 31.
fn wide_scale(a: Wide, b: Wide, shift: u32) -> Wide {
    let cross_terms = wide_add(wide_product(a.x, b.y), wide_product(a.y, b.x));
    let sum = wide_add(wide_shift_right(wide_product(a.x, b.x), shift), wide_shift_left(cross_terms, 32u - shift));
    return sum + Wide(0u, (a.y * b.y) << (32u - shift));
}

// a * fraction / 2^32, for a >= 0.
fn wide_part(a: Wide, fraction: u32) -> Wide {
    return wide_add(wide_product(a.y, fraction), wide(wide_product(a.x, fraction).y));
}

struct Division {
    quotient: Wide,
    remainder: Wide,
}

// Rounds down, for a divisor above zero. Each float estimate settles some twenty more bits.
fn wide_divide(a: Wide, divisor: Wide) -> Division {
    var result = Division(Wide(), a);
    for (var estimate = 0; estimate < 6; estimate++) {
        let under = wide_negative(result.remainder);
        if (!under && wide_less(result.remainder, divisor)) { break; }
        let ratio = wide_to_float(result.remainder) / wide_to_float(divisor);
        let change = wide_from_float(select(max(ratio, 1.0), min(ratio, -1.0), under));
        result.quotient = wide_add(result.quotient, change);
        result.remainder = wide_sub(result.remainder, wide_mul(change, divisor));
    }
    return result;
}
