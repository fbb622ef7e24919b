// Finds which of each emitter's births may be alive and in view, and numbers them all in one sequence.
//!include effect/records.h
//!include gpu/dispatch.wgsl
//!include gpu/scan.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/plan.wgsl
//!include render/webgpu/particles/view.wgsl
//!include runtime/effects/play_records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/math/int64.wgsl
//!include shaders/particle/history.wgsl
//!include shaders/particle/pose.wgsl
//!include shaders/particle/window.wgsl

@group(0) @binding(auto) var<storage, read_write> windows: array<Window>;
@group(0) @binding(auto) var<storage, read_write> workgroups: array<u32, 3>;

// Covers sprites that are drawn a little larger than they are, for being smaller than a pixel.
const kSparePixels = 3.0;

fn in_view(stream: StreamRecord, play: PlayRecord, places: u32, clock: Int64) -> bool {
    if (has(stream.flags, StreamFlag_Unbounded)) { return true; }

    var radius = stream.sprite_reach;
    if (play.surface != 0u) { radius += stream.surface_gain * load_SurfaceRecord(play.surface).radius; }
    let pose = present_pose(play);
    var fall_axes = kIdentity;
    if (is_stretched(pose)) { fall_axes = mat3x3f(stretched_in_world(pose, kIdentity[0]), stretched_in_world(pose, kUp), stretched_in_world(pose, kIdentity[2])); }
    var center = to_world(pose, stream.box_center) + play.scale * (fall_axes * stream.fall_center);
    var extent = play.scale * (mat3x3f(abs(fall_axes[0]), abs(fall_axes[1]), abs(fall_axes[2])) * stream.fall_extent);
    let sizes = abs(play.axis_scale);
    var own_extent = sizes * stream.box_extent;
    var scale = max(sizes.x, max(sizes.y, sizes.z));
    var stretched = is_stretched(pose);
    if (has(stream.flags, StreamFlag_WorldSpace) && play.path.w != 0u) {
        let last_move = load_PathKey(key_address(play.path, kPathKeyCells, play.path.w - 1u)).time;
        if (!int64_less(int64_add(last_move, stream.longest_life), clock)) {
            // Some particles were born elsewhere, facing any way.
            scale = play.path_scale;
            center = (play.path_min + play.path_max) / 2.0;
            stretched = has(play.flags, PlayFlag_StretchedPath);
            let fall = abs(stream.fall_center) + stream.fall_extent;
            extent = (play.path_max - play.path_min) / 2.0 + scale * select(fall, vec3f(length(fall)), stretched);
            radius += length(abs(stream.box_center) + stream.box_extent);
            own_extent = vec3f();
        }
    }
    // A streak grows with its speed, which the play's stretch may raise past what its reach in pixels allows for.
    if (stretched && stream.facing == Facing_Velocity && has(stream.flags, StreamFlag_PixelSize)) { return true; }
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
fn births_until(emitter: EmitterRecord, time: Int64) -> Int64 {
    let ring = emitter.segments;
    let begun = keys_below(ring, kRateKeyCells, int64_add(time, int64(1u)), false);
    let key = load_RateKey(key_address(ring, kRateKeyCells, max(begun, 1u) - 1u));
    if (begun == 0u) { return key.number; }

    let period = int64_to_float(key.period) / f32(1u << kPeriodBits);
    var births = int64(0u);
    for (var estimate = 0; estimate < 3; estimate++) {
        let rest = int64_sub(int64_sub(time, key.time), int64_scale(births, key.period, kPeriodBits));
        births = int64_max(int64_add(births, int64_from_float(int64_to_float(rest) / period)), int64(0u));
    }
    var end = emitter.end_number;
    if (begun < ring.w) { end = load_RateKey(key_address(ring, kRateKeyCells, begun)).number; }
    return int64_min(int64_add(int64_add(key.number, births), int64(1u)), end);
}

struct Shot {
    round: Int64,
    number: u32,
}

// The first shot that is due after a stream time.
fn shot_after(stream: StreamRecord, emitter: EmitterRecord, time: Int64) -> Shot {
    let since = int64_sub(time, emitter.first_shot);
    if (int64_negative(since)) { return Shot(); }
    let rounds = int64_divide(since, stream.shot_period);
    let fired = int64_add(int64_divide(rounds.remainder, stream.shot_spacing).quotient, int64(1u));
    return Shot(rounds.quotient, int64_min(fired, int64(stream.shots)).x);
}

// Fills in where the window begins, and returns its length. It holds the births up to `newest` that may be alive `now`.
fn open_window(window: ptr<function, Window>, stream: StreamRecord, emitter: EmitterRecord, now: Int64, newest: Int64) -> u32 {
    let oldest = int64_sub(now, int64_add(stream.longest_life, stream.linger));
    if (stream.births >= Births_Child) { return emitter.capacity; }
    if (stream.births == Births_Population) {
        (*window).first = int64_divide(now, int64_add(stream.shortest_life, stream.longest_life)).quotient;
        return emitter.capacity;
    }
    if (stream.births == Births_Burst) {
        let first = shot_after(stream, emitter, int64_sub(oldest, stream.shot_jitter));
        let end = shot_after(stream, emitter, int64_add(newest, stream.shot_jitter));
        (*window).first = first.round;
        (*window).first_shot = first.number;
        return min(((end.round.x - first.round.x) * stream.shots + end.number - first.number) * emitter.slots, emitter.capacity);
    }
    if (emitter.segments.w == 0u) { return 0u; }

    var ends = array(oldest, newest);
    for (var side = 0; side < 2; side++) {
        var time = ends[side];
        if (stream.warp != 0u) { time = warp_time(emitter.stream + stream.warp, stream.duration, time); }
        let margin = int64(stream.warp_margin);
        ends[side] = births_until(emitter, select(int64_sub(time, margin), int64_add(time, margin), side == 1));
    }
    let first_kept = load_RateKey(key_address(emitter.segments, kRateKeyCells, 0u)).number;
    let end = int64_min(int64_add(ends[1], int64(1u)), emitter.end_number);
    let first = int64_max(int64_max(int64_sub(ends[0], int64(1u)), first_kept), int64_sub(end, int64(emitter.capacity)));
    (*window).first = first;
    return int64_max(int64_sub(end, first), int64(0u)).x;
}

// Whether this job, be it drawing, simulating or listing, has anything to do with a stream.
fn takes_part(stream: StreamRecord) -> bool {
    if (has(view.flags, ViewFlag_Lights)) { return has(stream.flags, StreamFlag_EmitsLight); }
    if (has(view.flags, ViewFlag_Simulate) && !has(stream.flags, StreamFlag_Simulated)) { return false; }
    return stream.births != Births_Trail || !has(view.flags, ViewFlag_Simulate | ViewFlag_Dump);
}

// The share of an emitter's particles that this view draws, after its choice of plays, culling and thinning.
fn share_shown(stream: StreamRecord, play: PlayRecord, places: u32, clock: Int64) -> f32 {
    let ahead = -(view.view * vec4f(play.position, 1.0)).z;
    if (ahead < view.slab.x || ahead >= view.slab.y || !has(select(1u, play.layers.x, has(play.flags, PlayFlag_Layered)), view.layers)) { return 0.0; }
    if (has(stream.flags, StreamFlag_Undrawn) || (has(view.flags, ViewFlag_Cull) && !in_view(stream, play, places, clock))) { return 0.0; }
    if (stream.thinning.y == 0.0 || places != 0u) { return 1.0; }
    return 1.0 - smoothstep(stream.thinning.x, stream.thinning.y, length((view.view * vec4f(play.position, 1.0)).xyz) / play.scale);
}

// The share that the frame budget leaves. A ribbon would break, so it is spared.
fn share_in_budget(emitter: EmitterRecord, play: PlayRecord) -> f32 {
    let priority = (play.flags >> kPlayPriorityShift) % kPlayPriorities;
    if (priority > view.thinned_priority || has(load_LookRecord(emitter.stream + kStreamRecordCells).flags, LookFlag_Segment)) { return 1.0; }
    let spared = f32(kNeverThinned) / f32(max(emitter.capacity, kNeverThinned));
    return max(select(view.thinned_shares.y, view.thinned_shares.x, priority == view.thinned_priority), spared);
}

fn count_candidates(window: ptr<function, Window>, emitter: EmitterRecord) -> vec2u {
    if (emitter.stream == 0u) { return vec2u(); }
    let stream = load_StreamRecord(emitter.stream);
    if (emitter.capacity == 0u || !takes_part(stream)) { return vec2u(); }
    let play = load_PlayRecord(emitter.play);
    if (select(has(play.flags, PlayFlag_Hidden), !has(play.flags, PlayFlag_Reports), has(view.flags, ViewFlag_Reporters))) { return vec2u(); }
    let time = int64_min(view.now, play.fade_end);
    let clock = int64_add(play.anchor_clock, int64_scale(int64_sub(time, play.anchor_time), int64(play.speed), kSpeedBits));
    let now = stream_time(stream, clock);
    let newest = int64_min(int64_min(now, stream.last_birth), stream_time(stream, play.stopped_at));
    let stopped_in_delay = int64_less(play.stopped_at, stream.delay);
    let all_gone = int64_less(int64_add(int64_add(newest, stream.longest_life), stream.linger), now);
    if (stream.births < Births_Child && (int64_less(clock, stream.delay) || stopped_in_delay || all_gone)) { return vec2u(); }

    let drawing = !has(view.flags, ViewFlag_Dump | ViewFlag_Lights | ViewFlag_Simulate);
    (*window).share = 1.0;
    if (drawing) { (*window).share = share_shown(stream, play, emitter.places, clock) * share_in_budget(emitter, play); }
    if ((*window).share == 0.0 && !has(view.flags, ViewFlag_Count)) { return vec2u(); }
    (*window).clock = clock;
    (*window).fade = 1.0;
    if (has(play.flags, PlayFlag_Fading)) { (*window).fade = saturate(int64_to_float(int64_sub(play.fade_end, time)) * play.fade_rate); }
    (*window).cycle = cycle_at(stream, now);
    let count = open_window(window, stream, emitter, now, newest) * emitter.place_count * select(1u, stream.pieces, drawing);
    let blended = drawing && !has(load_LookRecord(emitter.stream + kStreamRecordCells).flags, LookFlag_Additive);
    return select(vec2u(0u, count), vec2u(count, 0u), blended);
}

// A play's first emitter takes and empties the levels of all. Returns the first, or all ones if there is no room.
fn take_levels(number: u32, emitter: EmitterRecord) -> u32 {
    if (emitter.stream == 0u || load_PlayRecord(emitter.play).first_emitter != number) { return ~0u; }
    let count = load_StreamRecord(emitter.stream).sort_bits >> kLevelsShift;
    if (count == 0u) { return ~0u; }
    let first = atomicAdd(&plan.levels_taken, count);
    if (first + count > view.level_capacity) { return ~0u; }
    for (var level = first; level < first + count; level++) {
        for (var word = 0u; word <= 2u * kLevelBands; word++) {
            atomicStore(&plan.levels[level][0][word], 0u);
            atomicStore(&plan.levels[level][1][word], 0u);
        }
    }
    return first;
}

@compute @workgroup_size(kSpanSize)
fn cull(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let span = workgroup_number(group);
    if (span * kSpanSize >= view.emitter_count) { return; }
    let number = span * kSpanSize + thread;
    var window = Window();
    var candidates = vec2u();
    if (number < view.emitter_count) { candidates = count_candidates(&window, emitter_at(number)); }

    if (number < view.emitter_count && view.level_capacity != 0u) { window.first_level = take_levels(number, emitter_at(number)); }

    let sums = scan(thread, candidates);
    window.before = sums.before;
    if (number < view.emitter_count) { windows[number] = window; }
    if (thread == 0u) { windows[view.emitter_count + span].before = sums.total; }
    if (number == 0u) { plan.steps = 0u; }
}

// Turns each span's count of candidates into the count before it. Returns the total.
fn sum_spans(thread: u32) -> vec2u {
    let spans = groups_for(view.emitter_count, kSpanSize);
    var total = vec2u();
    for (var row = 0u; row < spans; row += kSpanSize) {
        let span = row + thread;
        var own = vec2u();
        if (span < spans) { own = windows[view.emitter_count + span].before; }
        let sums = scan(thread, own);
        if (span < spans) { windows[view.emitter_count + span].before = total + sums.before; }
        total += sums.total;
    }
    return total;
}

var<workgroup> steps_taken: u32;

// Plans the next dispatch of the expand kernel: the view's gathers, and then its chunks of additive quads, each of
// which has only as many candidates as their list holds.
@compute @workgroup_size(kSpanSize)
fn plan_step(@builtin(local_invocation_index) thread: u32) {
    if (thread == 0u) { steps_taken = plan.steps; }
    let taken = workgroupUniformLoad(&steps_taken);
    var total = vec2u();
    if (taken == 0u) { total = sum_spans(thread); } else { total = plan.candidates; }

    let blended_batches = groups_for(total[kBlendedKind], kBatchSize);
    var first = select(0u, blended_batches, taken == 1u);
    var end = blended_batches + groups_for(total[kAdditiveKind], kBatchSize);
    let gathering = taken < view.gathers;
    if (!gathering) {
        let chunk_batches = view.additive_capacity / kBatchSize;
        first = min(blended_batches + (taken - view.gathers) * chunk_batches, end);
        end = min(first + chunk_batches, end);
    }
    // The second gather adds to the lists of the first.
    let begins_lists = taken == 0u || !gathering;
    if (begins_lists) {
        for (var span = thread; span < groups_for(end - first, kSpanSize); span += kSpanSize) { atomicStore(&plan.span_sprites[span], 0u); }
    }
    if (taken == 0u && view.gathers == 2u) {
        end = blended_batches;
        for (var cell = thread; cell < kAllGridCells; cell += kSpanSize) { atomicStore(&plan.nearest_blended[cell], 0u); }
    }
    if (thread != 0u) { return; }

    if (taken == 0u) {
        plan.candidates = total;
        plan.blended_batches = blended_batches;
        plan.refills = 0u;
        atomicStore(&plan.alive, 0u);
        atomicStore(&plan.lights, 0u);
        atomicStore(&plan.splat_patches, 0u);
        atomicStore(&plan.dropped, 0u);
        atomicStore(&plan.levels_taken, 0u);  // For the next cull.
    }
    if (begins_lists) {
        plan.first_noted = first;
        atomicStore(&plan.appended[kSortedList], 0u);
        atomicStore(&plan.appended[kAdditiveList], 0u);
    }
    plan.steps = taken + 1u;
    plan.step = select(kNextChunk, kGather, gathering);
    plan.first_batch = first;
    plan.end_batch = end;
    workgroups = in_rows(end - first);
}
