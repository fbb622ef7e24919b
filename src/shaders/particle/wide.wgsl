// Wide numbers, for what grows with time. Each is a float and a far smaller one that it leaves over, some 46 bits in all.
// See Dekker, "A floating-point technique for extending the available precision" (1971).
//!include core/ticks.h
//!include effect/bytecode.h
//!include effect/records.h
//!include shaders/math/heap.wgsl
//!include shaders/math/int64.wgsl
//!include shaders/particle/arithmetic.wgsl

alias Wide = vec2f;

const kWideRounding = kFloatRounding / f32(1u << (kWideSlackBits - kSlackBits));
// A millionth, as a wide number.
const kWideTick = Wide(0x1.0c6f7ap-20f, 0x1.6bdb1ap-49f);
const_assert kTicksPerSecond == 1000000u;

// Always zero, but no compiler can know that.
var<private> unknown_zero: u32;

// Compilers simplify sums as if nothing were rounded, which would cancel the very remainders that are wanted here.
// They cannot see through this.
fn rounded(x: f32) -> f32 {
    return bitcast<f32>(bitcast<u32>(x) ^ unknown_zero);
}

fn exact_sum(a: f32, b: f32) -> Wide {
    let sum = rounded(a + b);
    let from_b = rounded(sum - a);
    return Wide(sum, rounded(rounded(a - rounded(sum - from_b)) + rounded(b - from_b)));
}

fn wide_add(a: Wide, b: Wide) -> Wide {
    let sum = exact_sum(a.x, b.x);
    return exact_sum(sum.x, rounded(sum.y + a.y + b.y));
}

fn wide_multiply(a: Wide, b: Wide) -> Wide {
    let product = rounded(held(a.x * b.x));
    // The product of two halves of twelve bits is exact.
    let high = bitcast<vec2f>(bitcast<vec2u>(vec2f(a.x, b.x)) & vec2u(0xfffff000u));
    let low = vec2f(rounded(a.x - high.x), rounded(b.x - high.y));
    let error = rounded(rounded(rounded(high.x * high.y - product) + high.x * low.y) + low.x * high.y) + low.x * low.y;
    return exact_sum(product, rounded(select(error + a.x * b.y + a.y * b.x, 0.0, abs(product) == kHuge)));
}

// One step of Newton's method doubles the bits of a float's.
fn wide_reciprocal(x: Wide) -> Wide {
    let guess = rounded(reciprocal(x.x));
    let one = wide_multiply(x, Wide(guess, 0.0));
    return exact_sum(guess, rounded(guess * (rounded(1.0 - one.x) - one.y)));
}

fn wide_floor(x: Wide, least_slack: f32) -> Wide {
    let nudged = exact_sum(x.x, rounded(x.y + clamp(abs(x.x) * kWideRounding, least_slack, kMostSlack)));
    let whole = floor(nudged.x);
    return exact_sum(whole, select(0.0, floor(nudged.y), whole == nudged.x));
}

fn wide_less(a: Wide, b: Wide) -> bool {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

// Exact to the tick for eight years.
fn wide_seconds(ticks: Int64) -> Wide {
    let high = bitcast<i32>((ticks.y << 8u) | (ticks.x >> 24u));
    return wide_multiply(exact_sum(f32(high) * 16777216.0, f32(ticks.x & 0xffffffu)), kWideTick);
}

fn sample_wide_curve(address: u32, x: Wide) -> f32 {
    var low = 0u;
    var high = load_WidePieceRecord(address).pieces;
    while (high - low > 1u) {
        let middle = (low + high) / 2u;
        if (wide_less(x, load_WidePieceRecord(address + middle * kWidePieceRecordCells).start)) { high = middle; } else { low = middle; }
    }
    let piece = load_WidePieceRecord(address + low * kWidePieceRecordCells);
    let into = rounded(x.x - piece.start.x) + rounded(x.y - piece.start.y);
    let u = select(saturate(into / max(piece.width, 1e-30)), 1.0, into >= piece.width);
    let c = piece.coefficients;
    return c.x + u * (c.y + u * (c.z + u * c.w));
}

// For the ops from Op_WideNoise on. One that takes a single number takes `a`.
fn apply_wide(op: u32, a: Wide, b: Wide, noise_key: u32) -> Wide {
    if (op == Op_WideAbs) { return select(a, -a, a.x < 0.0); }
    if (op == Op_WideMin || op == Op_WideMax) { return select(a, b, wide_less(a, b) == (op == Op_WideMax)); }
    if (op == Op_WideAdd) {
        let sum = wide_add(a, b);
        return select(sum, Wide(held(sum.x), 0.0), abs(sum.x) > kHuge);
    }

    // The rest share their steps, which keeps the kernels small.
    var x = a;
    var factor = b;
    if (op == Op_WideReciprocal || op == Op_WideMod) { factor = wide_reciprocal(select(a, b, op == Op_WideMod)); }
    if (op == Op_WideReciprocal) { return factor; }
    if (op == Op_WideMultiply || op == Op_WideMod) { x = wide_multiply(a, factor); }
    if (op == Op_WideMultiply) { return x; }

    if (op == Op_WideNoise && abs(x.x) > 1e14) { x = Wide(sign(x.x) * 1e14, 0.0); }
    let period = select(Wide(1.0, 0.0), b, op == Op_WideMod);
    let whole = wide_floor(x, kFloatRounding / max(abs(period.x), 1.0));
    if (op == Op_WideFloor) { return whole; }
    var rest = wide_add(select(x, a, op == Op_WideMod), -wide_multiply(whole, period));
    if (rest.x * sign(period.x) <= 0.0 || abs(rest.x) > abs(period.x)) { rest = Wide(0.0, 0.0); }
    if (op != Op_WideNoise) { return rest; }
    return Wide(noise(int64_from_float(whole.x).x + bitcast<u32>(i32(whole.y)), rest.x, noise_key), 0.0);
}
