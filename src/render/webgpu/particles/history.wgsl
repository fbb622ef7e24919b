// Looking things up by time or number: rings of keys, and curves.

fn key_address(ring: vec4u, stride: u32, key: u32) -> u32 {
    return ring.x + ((ring.z + key) & ring.y) * stride;
}

// How many keys have a time, or with `by_number` a birth number, below `limit`.
fn keys_below(ring: vec4u, stride: u32, limit: Wide, by_number: bool) -> u32 {
    var low = 0u;
    var high = ring.w;
    while (low < high) {
        let middle = (low + high) / 2u;
        let head = heap[key_address(ring, stride, middle)];
        if (wide_less(select(head.xy, head.zw, by_number), limit)) { low = middle + 1u; } else { high = middle; }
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

fn stream_time(stream: StreamRecord, clock: Wide) -> Wide {
    return wide_add(wide_sub(clock, stream.delay), stream.lead);
}

// From 0 to 1 through the emitter's duration.
fn cycle_at(stream: StreamRecord, time: Wide) -> f32 {
    var into = wide_sub(time, stream.lead);
    if (has(stream.flags, StreamFlag_Loops)) { into = wide_divide(time, stream.duration).remainder; }
    return saturate(wide_to_float(into) / wide_to_float(stream.duration));
}

// Maps a time through a curve over the cycle. A cycle's end belongs to it, not to the next.
fn warp_time(curve: u32, duration: Wide, time: Wide) -> Wide {
    if (wide_less(time, wide(1u))) { return time; }
    let into = wide_add(wide_divide(wide_sub(time, wide(1u)), duration).remainder, wide(1u));
    let whole = wide_to_float(duration);
    let warped = wide_min(wide_from_float(sample_curve(curve, wide_to_float(into) / whole) * whole), duration);
    return wide_add(wide_sub(time, into), warped);
}
