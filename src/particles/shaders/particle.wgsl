// An analytic particle: a pure function of its stream's record, its play and the time.
//!include particles/shaders/birth.wgsl
//!include particles/shaders/history.wgsl
//!include particles/shaders/motion.wgsl
//!include particles/shaders/program.wgsl
//!include particles/shaders/shape.wgsl

// Its other attributes are in `slots`.
struct Particle {
    alive: bool,
    key: u32,
    age: f32,
    body: Body,
    pose: Pose,
}

fn find_particle(shared_source: SourceRecord, window: Window, number: u32) -> Particle {
    var source = shared_source;
    var candidate = number;
    var offset = vec3f();
    if (source.places != 0u) {
        let place = number % source.place_count;
        candidate = number / source.place_count;
        source.key = derive(source.key, place);
        offset = bitcast<vec3f>(heap[source.places + kPlacesRecordCells + place].xyz);
    }

    let stream = load_StreamRecord(source.stream);
    let play = load_PlayRecord(source.play);
    let now = stream_time(stream, window.clock);
    let birth = find_birth(stream, source, window, now, candidate);
    let age = wide_sub(now, birth.time);
    let birth_clock = wide_sub(window.clock, age);
    let too_late = wide_less(stream.last_birth, birth.time) || wide_less(play.stopped_at, birth_clock);
    if (!birth.exists || wide_negative(birth.time) || wide_negative(age) || too_late) { return Particle(); }

    let stride = play.parameter_stride;
    let today = key_address(play.parameters, stride, play.parameters.w - 1u) + 1u;
    var inputs = Inputs(wide_to_float(age), window.cycle, 0.0, window.clock, birth_clock, source.key, today, today);
    if (has(stream.flags, StreamFlag_NeedsBirthCycle)) { inputs.birth_cycle = cycle_at(stream, birth.time); }
    if (play.parameters.w > 1u) {
        inputs.birth_parameters = key_address(play.parameters, stride, max(keys_below(play.parameters, stride, birth_clock, false), 1u) - 1u) + 1u;
    }

    var particle = Particle();
    particle.alive = run_program(source.stream, birth, inputs, window.hidden != 0u);
    if (!particle.alive || window.hidden != 0u) { return particle; }

    particle.key = birth.key;
    particle.age = inputs.age_ticks / f32(kTicksPerSecond);
    particle.pose = Pose(play.position, play.scale, play.rotation);
    if (has(stream.flags, StreamFlag_WorldSpace) && play.path.w != 0u) { particle.pose = pose_at(play, birth_clock); }
    particle.pose.position += offset;
    let start = find_start(stream, select(play.surface, source.stream + stream.surface, play.surface == 0u), birth.key);
    let table = select(source.stream + stream.motion, 0u, stream.motion == 0u);
    particle.body = move_particle(stream, table, start, birth.key, particle.age, particle.pose);
    return particle;
}
