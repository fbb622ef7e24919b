// Who a candidate is, in either tier: its birth, its slot, and the frame that it starts in.
//!include render/webgpu/particles/birth.wgsl
//!include render/webgpu/particles/history.wgsl
//!include render/webgpu/particles/pool.wgsl
//!include render/webgpu/particles/program.wgsl

@group(0) @binding(2) var<storage, read> windows: array<Window>;
@group(0) @binding(3) var<storage, read_write> plan: Plan;

const kNoBirth = 1e30;

struct Owner {
    source: u32,
    candidate: u32,
}

// `kind` is 0 for sorted candidates and 1 for additive ones.
fn find_owner(kind: u32, number: u32) -> Owner {
    var low = 0u;
    var high = groups_for(view.source_count, kSpanSize);
    while (high - low > 1u) {
        let middle = (low + high) / 2u;
        if (plan.source_spans[middle].before[kind] <= number) { low = middle; } else { high = middle; }
    }
    let within_span = number - plan.source_spans[low].before[kind];
    low *= kSpanSize;
    high = min(low + kSpanSize, view.source_count);
    while (high - low > 1u) {
        let middle = (low + high) / 2u;
        if (windows[middle].before[kind] <= within_span) { low = middle; } else { high = middle; }
    }
    return Owner(low, within_span - windows[low].before[kind]);
}

struct Origin {
    birth: Birth,  // Its slot counts the places too.
    birth_clock: Wide,
    frame_clock: Wide,
    place: u32,
    cycles: vec2f,  // Now, and at birth.
    event: u32,  // A child's: the address of what began it.
}

fn seconds_of(ticks: Wide) -> f32 {
    return wide_to_float(ticks) / f32(kTicksPerSecond);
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

fn child_origin(source: EmitterRecord, window: Window, number: u32) -> Origin {
    let stream = load_StreamRecord(source.stream);
    let link = simulation_of(source);
    let address = in_ring(ring_of(source, link, number / link.per_event / link.events), link, number / link.per_event);
    let event = load_event(address);
    if (event.epoch != source.epoch) { return Origin(); }

    let member = number % link.per_event;
    let shot = member / link.per_shot;
    var wait = 0.0;
    if (link.moment != Moment_Life) { wait = emission_time(source, link, shot); }
    let shot_key = derive(event.key, shot);
    let birth_clock = wide_add(event.clock, wide_from_float(min(wait, 1e7) * f32(kTicksPerSecond)));
    let exists = wait < kNoBirth && !wide_less(window.clock, birth_clock) && unit_random(shot_key, Salt_Chance) < stream.probability;
    let index = select(member, member % link.per_shot, link.way == Births_Burst);
    let late = select(0.0, 1.0 / f32(kStepsPerSecond), has(stream.flags, StreamFlag_Stepped));
    let since = max(bitcast<f32>(event.serial) + wait - late - seconds_of(stream.delay), 0.0);
    let cycles = (since + vec2f(seconds_of(wide_sub(window.clock, birth_clock)), 0.0)) / seconds_of(stream.duration);
    return Origin(Birth(exists, Wide(), 0.0, index, derive(~shot_key, member), shot_key, number, 0u), birth_clock, event.frame_clock, event.place,
                  select(saturate(cycles), fract(cycles), has(stream.flags, StreamFlag_Loops)), address);
}

fn find_origin(source: EmitterRecord, window: Window, number: u32) -> Origin {
    if (load_StreamRecord(source.stream).births == Births_Child) { return child_origin(source, window, number); }
    return root_origin(source, window, number);
}

fn root_origin(shared_source: EmitterRecord, window: Window, number: u32) -> Origin {
    let stream = load_StreamRecord(shared_source.stream);
    var source = shared_source;
    var origin = Origin();
    var candidate = number;
    if (source.places != 0u) {
        origin.place = number % source.place_count;
        candidate = number / source.place_count;
        source.key = derive(source.key, origin.place);
    }
    let now = stream_time(stream, window.clock);
    origin.birth = find_birth(stream, source, window, now, candidate);
    origin.birth.slot = origin.birth.slot * source.place_count + origin.place;
    let due = origin.birth.time;
    var born = due;
    if (has(stream.flags, StreamFlag_Stepped) && stream.births != Births_Population) { born = on_its_step(stream.births, due); }
    let age = wide_sub(now, born);
    origin.birth_clock = wide_sub(window.clock, age);
    origin.frame_clock = origin.birth_clock;
    let too_late = wide_less(stream.last_birth, due) || wide_less(stream_time(stream, load_PlayRecord(source.play).stopped_at), due);
    origin.birth.exists &= !wide_negative(due) && !wide_negative(age) && !too_late;
    origin.cycles.x = window.cycle;
    if (origin.birth.exists && has(stream.flags, StreamFlag_NeedsBirthCycle)) { origin.cycles.y = cycle_at(stream, born); }
    return origin;
}

fn inputs_for(source: EmitterRecord, window: Window, origin: Origin) -> Inputs {
    let play = load_PlayRecord(source.play);
    let stride = play.parameter_stride;
    let today = key_address(play.parameters, stride, play.parameters.w - 1u) + 1u;
    var inputs = Inputs(wide_to_float(wide_sub(window.clock, origin.birth_clock)), origin.cycles.x, origin.cycles.y, window.clock,
                        origin.birth_clock, source.key, today, today, vec2f());
    if (play.parameters.w > 1u) {
        inputs.birth_parameters = key_address(play.parameters, stride, max(keys_below(play.parameters, stride, origin.birth_clock, false), 1u) - 1u) + 1u;
    }
    return inputs;
}

// Where the play stands for a particle.
fn pose_for(source: EmitterRecord, frame_clock: Wide, place: u32) -> Pose {
    let play = load_PlayRecord(source.play);
    var pose = Pose(play.position, play.scale, play.rotation);
    if (has(load_StreamRecord(source.stream).flags, StreamFlag_WorldSpace) && play.path.w != 0u) { pose = pose_at(play, frame_clock); }
    if (source.places != 0u) { pose.position += bitcast<vec3f>(heap[source.places + kPlacesRecordCells + place].xyz); }
    return pose;
}

fn to_world(pose: Pose, point: vec3f) -> vec3f {
    return pose.position + pose.scale * rotate(pose.rotation, point);
}

fn unrotate(rotation: vec4f, v: vec3f) -> vec3f {
    return rotate(vec4f(-rotation.xyz, rotation.w), v);
}

const kSameAxes = mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);

// A child's axes, in its play's.
fn frame_of(link: SimulationRecord, event: Event) -> mat3x3f {
    if (link.alignment == Alignment_None) { return kSameAxes; }
    if (link.alignment == Alignment_Angle) {
        let turn = bearing(event.angle);
        return mat3x3f(turn.x, turn.y, 0.0, -turn.y, turn.x, 0.0, 0.0, 0.0, 1.0);
    }
    let y = unit_or(select(event.normal, event.velocity, link.alignment == Alignment_Velocity), vec3f(0.0, 1.0, 0.0));
    let x = unit_or(vec3f(-y.y, y.x, 0.0), vec3f(1.0, 0.0, 0.0));
    return mat3x3f(x, y, cross(x, y));
}

// What its own places are multiplied by.
fn stretch_of(link: SimulationRecord, event: Event) -> vec3f {
    return vec3f(1.0, select(1.0, length(event.velocity), has(link.link_flags, LinkFlag_ScaledBySpeed)), 1.0);
}
