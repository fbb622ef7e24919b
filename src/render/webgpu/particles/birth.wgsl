// When a candidate was born. The time is a whole number of ticks that no frame's timing affects.

struct Birth {
    exists: bool,
    time: Wide,  // Stream time.
    life: f32,  // Seconds, if the schedule decides it. Otherwise zero.
    index: u32,
    key: u32,
    shot_key: u32,
    slot: u32,  // In the pool. No two that are kept at once share one.
    serial: u32,  // One more than that of the birth before it, if a ribbon would join them.
}

// A slot lives twice in each period, and the two lives add up to the shortest plus the longest.
// So every life is uniform in that range, and yet the slot's state is known at any time.
fn population_birth(stream: StreamRecord, source: EmitterRecord, window: Window, now: Wide, candidate: u32) -> Birth {
    let keeps_the_dead = any(stream.linger != Wide());
    let slot = select(candidate, candidate % source.slots, keeps_the_dead);
    let back = select(0u, candidate / source.slots, keeps_the_dead);
    let period = wide_add(stream.shortest_life, stream.longest_life);
    var place = reverseBits(slot) >> 1u;
    if (source.stagger != 0u) { place = slot * (0x80000000u / source.stagger); }
    let phase = wide_part(period, place + (scramble(slot) << 31u));

    var start = wide_add(wide_mul(wide_sub(window.first, wide(back / 2u)), period), phase);
    var pair = window.first.x - back / 2u;
    if (!keeps_the_dead && wide_less(now, start)) {
        start = wide_sub(start, period);
        pair--;
    }
    let pair_key = derive(derive(source.key, pair), slot);
    let first_life = wide_add(stream.shortest_life, wide_part(wide_sub(stream.longest_life, stream.shortest_life), derive(pair_key, Salt_Life)));
    let second = select(!wide_less(now, wide_add(start, first_life)), back % 2u == 1u, keeps_the_dead);
    var kept = slot;
    if (keeps_the_dead) { kept += source.slots * ((2u * pair + u32(second)) % (source.capacity / source.slots)); }
    let life = select(first_life, wide_sub(period, first_life), second);
    let time = select(start, wide_add(start, first_life), second);
    return Birth(true, time, wide_to_float(life) / f32(kTicksPerSecond), slot, derive(pair_key, u32(second)), source.key, kept, 0u);
}

fn burst_birth(stream: StreamRecord, source: EmitterRecord, window: Window, candidate: u32) -> Birth {
    let shots_in = window.first_shot + candidate / source.slots;
    let round = wide_add(window.first, wide(shots_in / stream.shots));
    let shot = shots_in % stream.shots;
    let shots_before = round.x * stream.shots + shot;
    let shot_key = derive(source.key, shots_before);

    var time = wide_add(wide_add(source.first_shot, wide_mul(round, stream.shot_period)), wide_mul(wide(shot), stream.shot_spacing));
    if (shot != 0u || has(stream.flags, StreamFlag_EndlessShots)) {
        let jitter = wide_part(wide_shift_left(stream.shot_jitter, 1u), derive(shot_key, Salt_Jitter));
        time = wide_add(wide_sub(time, stream.shot_jitter), jitter);
    }
    let index = candidate % source.slots;
    return Birth(unit_random(shot_key, Salt_Chance) < stream.probability, time, 0.0, index, derive(~shot_key, index), shot_key,
                 shots_before % max(source.pool_slots / source.slots, 1u) * source.slots + index, shots_before * (source.slots + 1u) + index);
}

fn numbered_birth(stream: StreamRecord, source: EmitterRecord, number: Wide) -> Birth {
    var segment = 0u;
    if (source.segments.w > 1u) { segment = keys_below(source.segments, kRateKeyCells, wide_add(number, wide(1u)), true) - 1u; }
    let key = load_RateKey(key_address(source.segments, kRateKeyCells, segment));
    var time = wide_add(key.time, wide_scale(wide_sub(number, key.number), key.period, kPeriodBits));
    if (stream.unwarp != 0u) { time = warp_time(source.stream + stream.unwarp, stream.duration, time); }
    return Birth(true, time, 0.0, number.x % kIndexPeriod, derive(~source.key, number.x), source.key, number.x % max(source.pool_slots, 1u), number.x);
}

fn find_birth(stream: StreamRecord, source: EmitterRecord, window: Window, now: Wide, candidate: u32) -> Birth {
    if (stream.births == Births_Population) { return population_birth(stream, source, window, now, candidate); }
    if (stream.births == Births_Burst) { return burst_birth(stream, source, window, candidate); }
    return numbered_birth(stream, source, wide_add(window.first, wide(candidate)));
}

// A stepped shot waits for the step at or after its time, and a birth by rate or distance for the one after.
fn on_its_step(births: u32, due: Wide) -> Wide {
    const kThreeSteps = 3u * u32(kTicksPerSecond) / kStepsPerSecond;
    const kHighWord = 0xffffffffu % kThreeSteps + 1u;
    let into = (due.y % kThreeSteps * kHighWord + due.x % kThreeSteps) % kThreeSteps;
    let slackened = select(into + kThreeSteps + kStepSlackTicks, into + kThreeSteps - kStepSlackTicks, births == Births_Burst);
    let steps = (3u * slackened - 1u) / kThreeSteps - 2u;
    return wide_add(wide_sub(due, wide(into)), wide(steps * kThreeSteps / 3u));
}

struct Pose {
    position: vec3f,
    scale: f32,
    rotation: vec4f,
}

fn pose_at(play: PlayRecord, clock: Wide) -> Pose {
    let passed = keys_below(play.path, kPathKeyCells, clock, false);
    let next = load_PathKey(key_address(play.path, kPathKeyCells, min(passed, play.path.w - 1u)));
    if (passed == 0u || passed == play.path.w || next.jumped != 0u) { return Pose(next.position, next.scale, next.rotation); }

    let last = load_PathKey(key_address(play.path, kPathKeyCells, passed - 1u));
    let share = wide_to_float(wide_sub(clock, last.time)) / wide_to_float(wide_sub(next.time, last.time));
    // Turning at a steady speed makes the result the same for frames of any length.
    return Pose(mix(last.position, next.position, share), mix(last.scale, next.scale, share), turn_toward(last.rotation, next.rotation, share));
}
