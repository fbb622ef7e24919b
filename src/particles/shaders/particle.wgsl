// A particle as it is now: a pure function of the time, or read from the pool.
//!include particles/shaders/motion.wgsl
//!include particles/shaders/origin.wgsl
//!include particles/shaders/shape.wgsl
//!include particles/shaders/strand.wgsl

// Its other attributes are in `slots`.
struct Particle {
    alive: bool,
    key: u32,
    age: f32,
    body: Body,
    pose: Pose,
    frame: mat3x3f,  // A child's, in its play's axes.
    knot: Knot,
}

// The parent as an attached child sees it.
fn followed_event(source: SourceRecord, link: SimulationRecord, origin: Origin, clock: Wide) -> Event {
    var event = load_event(pool[ring_of(source, link, origin.birth.slot / link.per_event / link.events)].z);
    if (has(load_StreamRecord(source.stream).flags, StreamFlag_Stepped) && all(event.clock == clock)) { event.position -= event.velocity / f32(kStepsPerSecond); }
    return event;
}

// Fills in a simulated particle's body, and returns whether it is still alive.
fn read_body(particle: ptr<function, Particle>, source: SourceRecord, origin: Origin, clock: Wide) -> bool {
    let stream = load_StreamRecord(source.stream);
    let link = simulation_of(source);
    let state = load_state(source.pool + origin.birth.slot * link.slot_cells);
    let now = ((*particle).age + stream.head_start) * f32(kStepsPerSecond);
    if (state.tag != tag_of(source, origin.birth.key) || (has(state.status, kKilled) && now >= state.ends)) { return false; }

    var position = position_at(state, now);
    var velocity = state.velocity;
    var offset = mat3x3f(stream.axis_x, stream.axis_y, stream.axis_z) * vector(Slot_Offset);
    if (origin.event != 0u) {
        var event = load_event(origin.event);
        if (has(link.link_flags, LinkFlag_Color)) { tint(vec4f(event.color.rgb, 1.0)); }
        let attached = has(link.link_flags, LinkFlag_Attached);
        if (attached) { event = followed_event(source, link, origin, clock); }
        (*particle).frame = frame_of(link, event);
        offset = (*particle).frame * offset;
        if (attached) {
            position = event.position + (*particle).frame * (position * stretch_of(link, event));
            velocity = (*particle).frame * (velocity * stretch_of(link, event));
        }
    }
    (*particle).body = Body(to_world((*particle).pose, position + offset), rotate((*particle).pose.rotation, velocity));
    return true;
}

// `end` is 1 for the far end of a segment, and `uv` that of a mesh's corner.
fn find_particle(source: SourceRecord, window: Window, number: u32, end: u32, uv: vec2f) -> Particle {
    let stream = load_StreamRecord(source.stream);
    var particle = Particle();
    var origin = Origin();
    var point = Event();
    var knot = Knot();  // naga 27 cannot pass a pointer to a member.
    if (stream.births == Births_Trail) {
        origin = trail_origin(source, window, number, end, &point, &knot);
    } else {
        origin = find_origin(source, window, number + end * source.place_count);
    }
    if (!origin.birth.exists) { return particle; }

    var inputs = inputs_for(source, window, origin);
    inputs.uv = uv;
    let simulated = has(stream.flags, StreamFlag_Simulated);
    let showing = saturate((window.share * 1.1 - unit_random(origin.birth.key, Salt_Thinning)) * 10.0);
    var parts = select(Part_Birth | Part_Step | Part_Drawing, Part_Drawing, simulated);
    if (showing == 0.0 && !has(stream.flags, StreamFlag_Shines)) { parts = 0u; }
    particle.alive = run_program(source.stream, origin.birth, inputs, parts, -round(stream.head_start * f32(kTicksPerSecond)));
    if (!particle.alive || (parts == 0u && !simulated)) { return particle; }

    slots[Slot_Opacity / 4u].w *= showing;
    particle.key = origin.birth.key;
    particle.age = inputs.age_ticks / f32(kTicksPerSecond);
    particle.pose = pose_for(source, origin.frame_clock, origin.place);
    particle.frame = kSameAxes;
    if (stream.births == Births_Trail) {
        finish_trail_point(source, point, particle.age, &knot);
        particle.body.position = point.position;
        particle.knot = knot;
    } else if (simulated) {
        particle.alive = read_body(&particle, source, origin, window.clock);
        if (has(load_LookRecord(source.stream + kStreamRecordCells).flags, LookFlag_Segment)) {
            particle.knot = ribbon_knot(source, window, origin, particle.body.position, particle.age);
        }
    } else {
        let own_surface = load_PlayRecord(source.play).surface;
        let start = find_start(stream, select(own_surface, source.stream + stream.surface, own_surface == 0u), particle.key);
        let table = select(source.stream + stream.motion, 0u, stream.motion == 0u);
        particle.body = move_particle(stream, table, start, particle.key, particle.age + stream.head_start, particle.pose);
    }
    return particle;
}
