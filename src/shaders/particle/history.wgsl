// Looking things up by time or number, in rings of keys and in curves.
// A ring is (address, capacity - 1, first key, count of keys), and `stride` is the cells of one key.
//!include core/ticks.h
//!include effect/records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/math/int64.wgsl

fn key_address(ring: vec4u, stride: u32, key: u32) -> u32 {
    return ring.x + ((ring.z + key) & ring.y) * stride;
}

// How many keys have a time, or with `by_number` a birth number, below `limit`.
fn keys_below(ring: vec4u, stride: u32, limit: Int64, by_number: bool) -> u32 {
    var low = 0u;
    var high = ring.w;
    while (low < high) {
        let middle = (low + high) / 2u;
        let head = heap[key_address(ring, stride, middle)];
        if (int64_less(select(head.xy, head.zw, by_number), limit)) { low = middle + 1u; } else { high = middle; }
    }
    return low;
}

fn sample_curve(address: u32, x: f32) -> f32 {
    var low = 0u;
    var high = load_PieceRecord(address).pieces;
    while (high - low > 1u) {
        let middle = (low + high) / 2u;
        if (load_PieceRecord(address + middle * kPieceRecordCells).start <= x) { low = middle; } else { high = middle; }
    }
    let piece = load_PieceRecord(address + low * kPieceRecordCells);
    let u = select(saturate((x - piece.start) / max(piece.end - piece.start, 1e-30)), 1.0, x >= piece.end);
    let c = piece.coefficients;
    return c.x + u * (c.y + u * (c.z + u * c.w));
}

fn stream_time(stream: StreamRecord, clock: Int64) -> Int64 {
    return int64_add(int64_sub(clock, stream.delay), stream.lead);
}

// From 0 to 1 through the emitter's duration.
fn cycle_at(stream: StreamRecord, time: Int64) -> f32 {
    var into = int64_sub(time, stream.lead);
    if (has(stream.flags, StreamFlag_Loops)) { into = int64_divide(time, stream.duration).remainder; }
    return saturate(int64_to_float(into) / int64_to_float(stream.duration));
}

// Maps a time through a curve over the cycle. A cycle's end belongs to it, not to the next.
fn warp_time(curve: u32, duration: Int64, time: Int64) -> Int64 {
    if (int64_less(time, int64(1u))) { return time; }
    let into = int64_add(int64_divide(int64_sub(time, int64(1u)), duration).remainder, int64(1u));
    let whole = int64_to_float(duration);
    let warped = int64_min(int64_from_float(sample_curve(curve, int64_to_float(into) / whole) * whole), duration);
    return int64_add(int64_sub(time, into), warped);
}

fn seconds_of(ticks: Int64) -> f32 {
    return int64_to_float(ticks) / f32(kTicksPerSecond);
}
