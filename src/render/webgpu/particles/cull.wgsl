// Finds which of each source's births may be alive and in view, and numbers them all in one sequence.
//!include gpu/scan.wgsl
//!include render/webgpu/particles/frame.wgsl
//!include render/webgpu/particles/history.wgsl

@group(0) @binding(2) var<storage, read_write> windows: array<Window>;
@group(0) @binding(3) var<storage, read_write> plan: Plan;
@group(0) @binding(4) var<storage, read_write> workgroups: array<u32, 3>;

// Covers sprites that are drawn a little larger than they are, for being smaller than a pixel.
const kSparePixels = 3.0;

fn in_view(stream: StreamRecord, play: PlayRecord, places: u32, clock: Wide) -> bool {
    if (has(stream.flags, StreamFlag_Unbounded)) { return true; }

    var radius = stream.sprite_reach;
    if (play.surface != 0u) { radius += stream.surface_gain * load_SurfaceRecord(play.surface).radius; }
    var center = play.position + play.scale * (rotate(play.rotation, stream.box_center) + stream.fall_center);
    var extent = play.scale * stream.fall_extent;
    var own_extent = play.scale * stream.box_extent;
    var scale = play.scale;
    if (has(stream.flags, StreamFlag_WorldSpace) && play.path.w != 0u) {
        let last_move = load_PathKey(key_address(play.path, kPathKeyCells, play.path.w - 1u)).time;
        if (!wide_less(wide_add(last_move, stream.longest_life), clock)) {
            // Some particles were born elsewhere, facing any way.
            scale = play.path_scale;
            center = (play.path_min + play.path_max) / 2.0;
            extent = (play.path_max - play.path_min) / 2.0 + scale * (abs(stream.fall_center) + stream.fall_extent);
            radius += length(abs(stream.box_center) + stream.box_extent);
            own_extent = vec3f();
        }
    }
    if (places != 0u) {
        center += load_PlacesRecord(places).center.xyz;
        extent += load_PlacesRecord(places).extent.xyz;
    }

    let rows = transpose(view.projection * view.view);
    // A sprite that lies in the world covers more pixels toward the edge of a wide view.
    let slant = 1.0 + abs(view.projection[2].w) / min(abs(view.projection[0].x), abs(view.projection[1].y));
    let widen = 1.0 + 2.0 * slant * (stream.pixel_reach + kSparePixels) / view.size;
    var planes = array(rows[3] * widen.x + rows[0], rows[3] * widen.x - rows[0],
                       rows[3] * widen.y + rows[1], rows[3] * widen.y - rows[1], rows[2], rows[3] - rows[2]);
    let clipped_by_depth = has(stream.flags, StreamFlag_DepthTest) && !has(stream.flags, StreamFlag_PixelSize);
    let unturn = play.rotation * vec4f(-1.0, -1.0, -1.0, 1.0);
    for (var side = 0; side < select(4, 6, clipped_by_depth); side++) {
        let normal = planes[side].xyz;
        let reach = dot(abs(normal), extent) + dot(abs(rotate(unturn, normal)), own_extent) + length(normal) * radius * scale;
        if (dot(normal, center) + planes[side].w + reach * 1.001 < 0.0) { return false; }
    }
    return true;
}

// The number of the first birth after a warped time, give or take one.
fn births_until(source: EmitterRecord, time: Wide) -> Wide {
    let ring = source.segments;
    let begun = keys_below(ring, kRateKeyCells, wide_add(time, wide(1u)), false);
    let key = load_RateKey(key_address(ring, kRateKeyCells, max(begun, 1u) - 1u));
    if (begun == 0u) { return key.number; }

    let period = wide_to_float(key.period) / f32(1u << kPeriodBits);
    var births = Wide();
    for (var estimate = 0; estimate < 3; estimate++) {
        let rest = wide_sub(wide_sub(time, key.time), wide_scale(births, key.period, kPeriodBits));
        births = wide_max(wide_add(births, wide_from_float(wide_to_float(rest) / period)), Wide());
    }
    var end = source.end_number;
    if (begun < ring.w) { end = load_RateKey(key_address(ring, kRateKeyCells, begun)).number; }
    return wide_min(wide_add(wide_add(key.number, births), wide(1u)), end);
}

struct Shot {
    round: Wide,
    number: u32,
}

// The first shot that is due after a stream time.
fn shot_after(stream: StreamRecord, source: EmitterRecord, time: Wide) -> Shot {
    let since = wide_sub(time, source.first_shot);
    if (wide_negative(since)) { return Shot(); }
    let rounds = wide_divide(since, stream.shot_period);
    let fired = wide_add(wide_divide(rounds.remainder, stream.shot_spacing).quotient, wide(1u));
    return Shot(rounds.quotient, wide_min(fired, wide(stream.shots)).x);
}

// Fills in where the window begins, and returns its length. Births between the two times count.
fn open_window(window: ptr<function, Window>, stream: StreamRecord, source: EmitterRecord, now: Wide, newest: Wide) -> u32 {
    let oldest = wide_sub(now, wide_add(stream.longest_life, stream.linger));
    if (stream.births >= Births_Child) { return source.capacity; }
    if (stream.births == Births_Population) {
        (*window).first = wide_divide(now, wide_add(stream.shortest_life, stream.longest_life)).quotient;
        return source.capacity;
    }
    if (stream.births == Births_Burst) {
        let first = shot_after(stream, source, wide_sub(oldest, stream.shot_jitter));
        let end = shot_after(stream, source, wide_add(newest, stream.shot_jitter));
        (*window).first = first.round;
        (*window).first_shot = first.number;
        return min(((end.round.x - first.round.x) * stream.shots + end.number - first.number) * source.slots, source.capacity);
    }
    if (source.segments.w == 0u) { return 0u; }

    var ends = array(oldest, newest);
    for (var side = 0; side < 2; side++) {
        var time = ends[side];
        if (stream.warp != 0u) { time = warp_time(source.stream + stream.warp, stream.duration, time); }
        let margin = wide(stream.warp_margin);
        ends[side] = births_until(source, select(wide_sub(time, margin), wide_add(time, margin), side == 1));
    }
    let first_kept = load_RateKey(key_address(source.segments, kRateKeyCells, 0u)).number;
    let end = wide_min(wide_add(ends[1], wide(1u)), source.end_number);
    let first = wide_max(wide_max(wide_sub(ends[0], wide(1u)), first_kept), wide_sub(end, wide(source.capacity)));
    (*window).first = first;
    return wide_max(wide_sub(end, first), Wide()).x;
}

fn takes_part(stream: StreamRecord) -> bool {
    if (has(view.flags, ViewFlag_Lights)) { return has(stream.flags, StreamFlag_Shines); }
    if (has(view.flags, ViewFlag_Simulate) && !has(stream.flags, StreamFlag_Simulated)) { return false; }
    return stream.births != Births_Trail || !has(view.flags, ViewFlag_Simulate | ViewFlag_Dump);
}

// Of a source's particles, those that a camera draws.
fn share_shown(stream: StreamRecord, play: PlayRecord, places: u32, clock: Wide) -> f32 {
    if (has(stream.flags, StreamFlag_Undrawn) || (has(view.flags, ViewFlag_Cull) && !in_view(stream, play, places, clock))) { return 0.0; }
    if (stream.thinning.y == 0.0 || places != 0u) { return 1.0; }
    return 1.0 - smoothstep(stream.thinning.x, stream.thinning.y, length((view.view * vec4f(play.position, 1.0)).xyz) / play.scale);
}

fn count_candidates(window: ptr<function, Window>, source: EmitterRecord) -> vec2u {
    if (source.stream == 0u) { return vec2u(); }
    let stream = load_StreamRecord(source.stream);
    if (source.capacity == 0u || !takes_part(stream)) { return vec2u(); }
    let play = load_PlayRecord(source.play);
    let clock = wide_add(play.anchor_clock, wide_scale(wide_sub(view.now, play.anchor_time), wide(play.speed), kSpeedBits));
    let now = stream_time(stream, clock);
    let newest = wide_min(wide_min(now, stream.last_birth), stream_time(stream, play.stopped_at));
    let stopped_in_delay = wide_less(play.stopped_at, stream.delay);
    let all_gone = wide_less(wide_add(wide_add(newest, stream.longest_life), stream.linger), now);
    if (stream.births < Births_Child && (wide_less(clock, stream.delay) || stopped_in_delay || all_gone)) { return vec2u(); }

    let drawing = !has(view.flags, ViewFlag_Dump | ViewFlag_Lights | ViewFlag_Simulate);
    (*window).share = 1.0;
    if (drawing) { (*window).share = share_shown(stream, play, source.places, clock); }
    if ((*window).share == 0.0 && !has(view.flags, ViewFlag_Count)) { return vec2u(); }
    (*window).clock = clock;
    (*window).cycle = cycle_at(stream, now);
    let count = open_window(window, stream, source, now, newest) * source.place_count * select(1u, stream.pieces, drawing);
    let sorted = has(stream.flags, StreamFlag_Sorted) && drawing;
    return select(vec2u(0u, count), vec2u(count, 0u), sorted);
}

@compute @workgroup_size(kSpanSize)
fn cull(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let span = workgroup_number(group);
    if (span * kSpanSize >= view.source_count) { return; }
    let number = span * kSpanSize + thread;
    var window = Window();
    var candidates = vec2u();
    if (number < view.source_count) { candidates = count_candidates(&window, source_at(number)); }

    let sums = scan(thread, candidates);
    window.before = sums.before;
    if (number < view.source_count) { windows[number] = window; }
    if (thread == 0u) { plan.source_spans[span].candidates = sums.total; }
    if (number == 0u) {
        plan.next_chunk = 0u;
        atomicStore(&plan.alive, 0u);
        atomicStore(&plan.lights, 0u);
        atomicStore(&plan.patches, 0u);
    }
}

// Plans the next chunk. Without splatting, a chunk has only as many additive candidates as the list of quads holds.
@compute @workgroup_size(kSpanSize)
fn plan_chunk(@builtin(local_invocation_index) thread: u32) {
    let spans = groups_for(view.source_count, kSpanSize);
    var total = vec2u();
    for (var row = 0u; row < spans; row += kSpanSize) {
        let span = row + thread;
        let sums = scan(thread, select(vec2u(), plan.source_spans[min(span, spans - 1u)].candidates, span < spans));
        if (span < spans) { plan.source_spans[span].before = total + sums.before; }
        total += sums.total;
    }

    let sorted_batches = groups_for(total.x, kBatchSize);
    var end = sorted_batches + groups_for(total.y, kBatchSize);
    for (var span = thread; span < groups_for(end, kSpanSize); span += kSpanSize) { atomicStore(&plan.span_quads[span], 0u); }
    if (thread != 0u) { return; }

    let chunk = plan.next_chunk;
    let chunk_batches = view.additive_capacity / kBatchSize;
    let apart = u32(has(view.flags, ViewFlag_SortedFirst));
    if (!has(view.flags, ViewFlag_Splat) || chunk < apart) { end = min(end, sorted_batches + (chunk + 1u - apart) * chunk_batches); }
    let first = select(min(sorted_batches + (chunk - apart) * chunk_batches, end), 0u, chunk == 0u);
    plan.next_chunk = chunk + 1u;
    plan.candidates = total;
    plan.first_batch = first;
    plan.batches = end - first;
    plan.sorted_batches = sorted_batches;
    atomicStore(&plan.appended[0], 0u);
    atomicStore(&plan.appended[1], 0u);
    workgroups = array(min(end - first, kWorkgroupsPerRow), groups_for(end - first, kWorkgroupsPerRow), 1u);
}
