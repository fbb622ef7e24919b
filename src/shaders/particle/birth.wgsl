// When a candidate was born, from its number alone. The time is whole ticks, so no frame's timing affects it.
//!include core/ticks.h
//!include effect/records.h
//!include effect/simulation_records.h
//!include runtime/effects/play_records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/hash.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/math/int64.wgsl
//!include shaders/particle/history.wgsl
//!include shaders/particle/window.wgsl

struct Birth {
    exists: bool,
    time: Int64,  // Stream time.
    life: f32,  // Seconds, if the schedule decides it. Otherwise zero.
    index: u32,
    key: u32,
    shot_key: u32,
    slot: u32,  // In the pool. No two that are kept at once share one.
    serial: u32,  // One more than that of the birth before it, if a ribbon would join them.
}

// A population keeps a fixed count alive, each in a slot that is reborn as it dies. A slot lives twice in each period,
// and the two lives add up to the shortest plus the longest. So each life is random within that range, and yet the
// slot's state at any time is found without going through the lives before.
fn population_birth(stream: StreamRecord, emitter: EmitterRecord, window: Window, now: Int64, candidate: u32) -> Birth {
    let keeps_the_dead = any(stream.linger != int64(0u));
    let slot = select(candidate, candidate % emitter.slots, keeps_the_dead);
    let back = select(0u, candidate / emitter.slots, keeps_the_dead);
    let period = int64_add(stream.shortest_life, stream.longest_life);
    var place = reverseBits(slot) >> 1u;
    if (emitter.stagger != 0u) { place = slot * (0x80000000u / emitter.stagger); }
    let phase = int64_part(period, place + (scramble(slot) << 31u));

    var start = int64_add(int64_mul(int64_sub(window.first, int64(back / 2u)), period), phase);
    var pair = window.first.x - back / 2u;
    if (!keeps_the_dead && int64_less(now, start)) {
        start = int64_sub(start, period);
        pair--;
    }
    let pair_key = derive(derive(emitter.key, pair), slot);
    let first_life = int64_add(stream.shortest_life, int64_part(int64_sub(stream.longest_life, stream.shortest_life), derive(pair_key, Salt_Life)));
    let second = select(!int64_less(now, int64_add(start, first_life)), back % 2u == 1u, keeps_the_dead);
    var kept = slot;
    if (keeps_the_dead) {
        // The first pairs are numbered below zero, and must not wrap onto the places of later ones.
        let lives = emitter.capacity / emitter.slots;
        kept += emitter.slots * ((2u * (pair + lives) + u32(second)) % lives);
    }
    let life = select(first_life, int64_sub(period, first_life), second);
    let time = select(start, int64_add(start, first_life), second);
    return Birth(true, time, int64_to_float(life) / f32(kTicksPerSecond), slot, derive(pair_key, u32(second)), emitter.key, kept, 0u);
}

fn burst_birth(stream: StreamRecord, emitter: EmitterRecord, window: Window, candidate: u32) -> Birth {
    let shots_in = window.first_shot + candidate / emitter.slots;
    let round = int64_add(window.first, int64(shots_in / stream.shots));
    let shot = shots_in % stream.shots;
    let shots_before = round.x * stream.shots + shot;
    let shot_key = derive(emitter.key, shots_before);

    var time = int64_add(int64_add(emitter.first_shot, int64_mul(round, stream.shot_period)), int64_mul(int64(shot), stream.shot_spacing));
    if (shot != 0u || has(stream.flags, StreamFlag_EndlessShots)) {
        let jitter = int64_part(int64_shift_left(stream.shot_jitter, 1u), derive(shot_key, Salt_Jitter));
        time = int64_add(int64_sub(time, stream.shot_jitter), jitter);
    }
    let index = candidate % emitter.slots;
    return Birth(unit_random(shot_key, Salt_Chance) < stream.probability, time, 0.0, index, derive(~shot_key, index), shot_key,
                 shots_before % max(emitter.pool_slots / emitter.slots, 1u) * emitter.slots + index, shots_before * (emitter.slots + 1u) + index);
}

fn numbered_birth(stream: StreamRecord, emitter: EmitterRecord, number: Int64) -> Birth {
    var segment = 0u;
    if (emitter.segments.w > 1u) { segment = keys_below(emitter.segments, kRateKeyCells, int64_add(number, int64(1u)), true) - 1u; }
    let key = load_RateKey(key_address(emitter.segments, kRateKeyCells, segment));
    var time = int64_add(key.time, int64_scale(int64_sub(number, key.number), key.period, kPeriodBits));
    if (stream.unwarp != 0u) { time = warp_time(emitter.stream + stream.unwarp, stream.duration, time); }
    return Birth(true, time, 0.0, number.x % kIndexPeriod, derive(~emitter.key, number.x), emitter.key, number.x % max(emitter.pool_slots, 1u), number.x);
}

fn find_birth(stream: StreamRecord, emitter: EmitterRecord, window: Window, now: Int64, candidate: u32) -> Birth {
    if (stream.births == Births_Population) { return population_birth(stream, emitter, window, now, candidate); }
    if (stream.births == Births_Burst) { return burst_birth(stream, emitter, window, candidate); }
    return numbered_birth(stream, emitter, int64_add(window.first, int64(candidate)));
}

// Delays a birth as a system that is stepped on the CPU would. A shot waits for the step at or after its time, and a
// birth by rate or distance for the step after.
fn on_its_step(births: u32, due: Int64) -> Int64 {
    const kThreeSteps = 3u * u32(kTicksPerSecond) / kStepsPerSecond;
    const kHighWord = 0xffffffffu % kThreeSteps + 1u;
    let into = (due.y % kThreeSteps * kHighWord + due.x % kThreeSteps) % kThreeSteps;
    let slackened = select(into + kThreeSteps + kStepSlackTicks, into + kThreeSteps - kStepSlackTicks, births == Births_Burst);
    let steps = (3u * slackened - 1u) / kThreeSteps - 2u;
    return int64_add(int64_sub(due, int64(into)), int64(steps * kThreeSteps / 3u));
}
