// From a candidate's number to its emitter and its birth, for analytic and simulated particles alike.
//!include core/ticks.h
//!include effect/records.h
//!include effect/simulation_records.h
//!include render/webgpu/particles/owner.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/plan.wgsl
//!include render/webgpu/particles/state.wgsl
//!include render/webgpu/particles/view.wgsl
//!include runtime/effects/play_records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/hash.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/math/int64.wgsl
//!include shaders/particle/birth.wgsl
//!include shaders/particle/history.wgsl
//!include shaders/particle/program.wgsl
//!include shaders/particle/window.wgsl

// A time that never comes.
const kNoBirth = 1e30;

struct Origin {
    birth: Birth,  // Its slot is numbered across all the places of its play.
    birth_clock: Int64,
    frame_clock: Int64,  // When the play had the pose that the particle is relative to.
    place: u32,
    cycles: vec2f,  // Now, and at birth.
    event: u32,  // For a child, the address of the parent's event that began it.
}

fn due_time(child: EmitterRecord, link: SimulationRecord, number: u32) -> f32 {
    let stream = load_StreamRecord(child.stream);
    let loops = has(stream.flags, StreamFlag_Loops);
    if (link.way == Births_Burst) {
        let rounds = f32(number / stream.shots) * select(kNoBirth, seconds_of(stream.shot_period), loops);
        return seconds_of(stream.delay) + link.first_shot + rounds + f32(number % stream.shots) * seconds_of(stream.shot_spacing);
    }
    let duration = seconds_of(stream.duration);
    var cycles = f32(number + u32(!has(link.link_flags, LinkFlag_Immediate))) / max(child.amount * duration, 1e-20);
    if (!loops && cycles > 1.00001) { return kNoBirth; }
    if (stream.unwarp != 0u) {
        let whole = select(0.0, floor(cycles), loops);
        cycles = whole + sample_curve(child.stream + stream.unwarp, cycles - whole);
    }
    return seconds_of(stream.delay) + cycles * duration;
}

// Seconds from the beginning of a child's emission to one of its shots, or births by rate.
fn emission_time(child: EmitterRecord, link: SimulationRecord, number: u32) -> f32 {
    let due = due_time(child, link, number);
    if (!has(load_StreamRecord(child.stream).flags, StreamFlag_Stepped) || due >= kNoBirth) { return due; }
    // It begins at the step after its trigger.
    return (ceil(due * f32(kStepsPerSecond) + select(0.002, -0.002, link.way == Births_Burst)) + 1.0) / f32(kStepsPerSecond);
}

fn child_origin(emitter: EmitterRecord, window: Window, number: u32) -> Origin {
    let stream = load_StreamRecord(emitter.stream);
    let link = simulation_of(emitter);
    let address = in_ring(ring_of(emitter, link, number / link.per_event / link.events), link, number / link.per_event);
    let event = load_event(address);
    if (event.epoch != emitter.epoch) { return Origin(); }

    let member = number % link.per_event;
    let shot = member / link.per_shot;
    var wait = 0.0;
    if (link.moment != Moment_Life) { wait = emission_time(emitter, link, shot); }
    let shot_key = derive(event.key, shot);
    let birth_clock = int64_add(event.clock, int64_from_float(min(wait, 1e7) * f32(kTicksPerSecond)));
    let exists = wait < kNoBirth && !int64_less(window.clock, birth_clock) && unit_random(shot_key, Salt_Chance) < stream.probability;
    let index = select(member, member % link.per_shot, link.way == Births_Burst);
    let late = select(0.0, 1.0 / f32(kStepsPerSecond), has(stream.flags, StreamFlag_Stepped));
    let since = max(bitcast<f32>(event.serial) + wait - late - seconds_of(stream.delay), 0.0);
    let cycles = (since + vec2f(seconds_of(int64_sub(window.clock, birth_clock)), 0.0)) / seconds_of(stream.duration);
    return Origin(Birth(exists, int64(0u), 0.0, index, derive(~shot_key, member), shot_key, number, 0u), birth_clock, event.frame_clock, event.place,
                  select(saturate(cycles), fract(cycles), has(stream.flags, StreamFlag_Loops)), address);
}

fn find_origin(emitter: EmitterRecord, window: Window, number: u32) -> Origin {
    if (load_StreamRecord(emitter.stream).births == Births_Child) { return child_origin(emitter, window, number); }
    return root_origin(emitter, window, number);
}

fn root_origin(shared_emitter: EmitterRecord, window: Window, number: u32) -> Origin {
    let stream = load_StreamRecord(shared_emitter.stream);
    var emitter = shared_emitter;
    var origin = Origin();
    var candidate = number;
    if (emitter.places != 0u) {
        origin.place = number % emitter.place_count;
        candidate = number / emitter.place_count;
        emitter.key = derive(emitter.key, origin.place);
    }
    let now = stream_time(stream, window.clock);
    origin.birth = find_birth(stream, emitter, window, now, candidate);
    origin.birth.slot = origin.birth.slot * emitter.place_count + origin.place;
    let due = origin.birth.time;
    var born = due;
    if (has(stream.flags, StreamFlag_Stepped) && stream.births != Births_Population) { born = on_its_step(stream.births, due); }
    let age = int64_sub(now, born);
    origin.birth_clock = int64_sub(window.clock, age);
    // A birth that waits for a step still takes the place that its emitter had when it was due.
    origin.frame_clock = int64_sub(window.clock, int64_sub(now, due));
    let too_late = int64_less(stream.last_birth, due) || int64_less(stream_time(stream, load_PlayRecord(emitter.play).stopped_at), due);
    origin.birth.exists &= !int64_negative(due) && !int64_negative(age) && !too_late;
    origin.cycles.x = window.cycle;
    if (origin.birth.exists && has(stream.flags, StreamFlag_NeedsBirthCycle)) { origin.cycles.y = cycle_at(stream, born); }
    return origin;
}

fn inputs_for(emitter: EmitterRecord, window: Window, origin: Origin) -> Inputs {
    let play = load_PlayRecord(emitter.play);
    let stride = play.parameter_stride;
    let today = key_address(play.parameters, stride, play.parameters.w - 1u) + 1u;
    var inputs = Inputs(int64_to_float(int64_sub(window.clock, origin.birth_clock)), origin.cycles.x, origin.cycles.y, window.clock,
                        origin.birth_clock, emitter.key, today, today, vec2f());
    if (play.parameters.w > 1u) {
        inputs.birth_parameters = key_address(play.parameters, stride, max(keys_below(play.parameters, stride, origin.birth_clock, false), 1u) - 1u) + 1u;
    }
    return inputs;
}

// A child's axes, in the space of its play.
fn frame_of(link: SimulationRecord, event: Event) -> mat3x3f {
    if (link.alignment == Alignment_None) { return kIdentity; }
    if (link.alignment == Alignment_Particle) { return matrix_of(unpack_rotation(event.rotation)); }
    if (link.alignment == Alignment_Angle) {
        let turn = cos_sin(event.angle);
        return mat3x3f(turn.x, turn.y, 0.0, -turn.y, turn.x, 0.0, 0.0, 0.0, 1.0);
    }
    let y = unit_or(select(event.normal, event.velocity, link.alignment == Alignment_Velocity), vec3f(0.0, 1.0, 0.0));
    let x = unit_or(vec3f(-y.y, y.x, 0.0), vec3f(1.0, 0.0, 0.0));
    return mat3x3f(x, y, cross(x, y));
}

// The scale of a child's positions, which may stretch with its parent's speed.
fn stretch_of(link: SimulationRecord, event: Event) -> vec3f {
    return vec3f(1.0, select(1.0, length(event.velocity), has(link.link_flags, LinkFlag_ScaledBySpeed)), 1.0);
}
