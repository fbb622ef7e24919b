// The operations of a formula that are more than a built-in function. Twin of effect/arithmetic.cpp.
//!include effect/bytecode.h
//!include shaders/math/hash.wgsl

const kFloatRounding = 1.0 / f32(1u << kSlackBits);
const kMostSlack = 1.0 / f32(1u << kMostSlackBits);
const kHuge = 0x1p120f;
const_assert kHugeBits == 120u;

fn held(x: f32) -> f32 {
    return clamp(x, -kHuge, kHuge);
}

fn slack_at(x: f32) -> f32 {
    return clamp(abs(x) * kFloatRounding, kFloatRounding, kMostSlack);
}

fn whole_part(x: f32, exact: bool) -> f32 {
    return floor(x + select(slack_at(x), 0.0, exact));
}

fn reciprocal(x: f32) -> f32 {
    return select(1.0 / x, 0.0, abs(x) < 1.0 / kHuge);
}

fn reached(edge: f32, x: f32) -> f32 {
    return f32(x >= edge - min(abs(edge) * kFloatRounding, kMostSlack));
}

fn modulo(x: f32, period: f32) -> f32 {
    return clamp(x - period * whole_part(held(x * reciprocal(period)), false), min(period, 0.0), max(period, 0.0));
}

// A whole exponent is taken by squaring, which is exact for whole numbers and keeps a negative base's sign.
fn raised(base: f32, exponent: f32) -> f32 {
    let whole = round(exponent);
    if (abs(exponent - whole) > slack_at(exponent)) { return select(0.0, exp2(min(log2(max(base, 0x1p-126f)) * exponent, f32(kHugeBits))), base > 0.0); }
    var factor = select(base, reciprocal(base), whole < 0.0);
    var result = 1.0;
    for (var bits = u32(min(abs(whole), 0x1p31f)); bits != 0u; bits >>= 1u) {
        if ((bits & 1u) != 0u) { result = held(result * factor); }
        factor = held(factor * factor);
    }
    return result;
}

fn noise_tangent(knot: u32, past: f32, key: u32) -> f32 {
    let knot_key = derive(key, knot);
    return select(unit_random(knot_key, 0u) - 0.5, 0.0, knot == 0u) + (2.0 * unit_random(knot_key, 1u) - 1.0) * past;
}

// At `u` of the way from one knot to the next. Twin of `noise` in evaluate.cpp.
fn noise(cell: u32, u: f32, key: u32) -> f32 {
    return mix(noise_tangent(cell, u, key), noise_tangent(cell + 1u, u - 1.0, key), u * u * (3.0 - 2.0 * u));
}
