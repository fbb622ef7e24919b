// `expand_candidate` for any particle: analytic or simulated, and drawn as a sprite, a ribbon segment or a triangle.
//!include effect/bytecode.h
//!include effect/records.h
//!include effect/simulation_records.h
//!include render/webgpu/particles/corners.wgsl
//!include render/webgpu/particles/expansion.wgsl
//!include render/webgpu/particles/footprint.wgsl
//!include render/webgpu/particles/origin.wgsl
//!include render/webgpu/particles/owner.wgsl
//!include render/webgpu/particles/particle.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/plan.wgsl
//!include render/webgpu/particles/pool.wgsl
//!include render/webgpu/particles/ribbon.wgsl
//!include render/webgpu/particles/sprite_data.wgsl
//!include render/webgpu/particles/state.wgsl
//!include render/webgpu/particles/view.wgsl
//!include runtime/effects/play_records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/math/int64.wgsl
//!include shaders/particle/motion.wgsl
//!include shaders/particle/pose.wgsl
//!include shaders/particle/skin.wgsl
//!include shaders/particle/slots.wgsl
//!include shaders/particle/track.wgsl
//!include shaders/particle/window.wgsl

// The parent as an attached child sees it.
fn followed_event(emitter: EmitterRecord, link: SimulationRecord, origin: Origin, clock: Int64) -> Event {
    var event = load_event(pool_cell(ring_of(emitter, link, origin.birth.slot / link.per_event / link.events)).z);
    if (has(load_StreamRecord(emitter.stream).flags, StreamFlag_Stepped) && all(event.clock == clock)) { event.position -= event.velocity / f32(kStepsPerSecond); }
    return event;
}

// Where its emitter's track is for a particle: as at its birth if it is in world space, and otherwise as now.
fn track_for(emitter: EmitterRecord, origin: Origin, clock: Int64) -> TrackKey {
    let stream = load_StreamRecord(emitter.stream);
    return track_at(emitter.stream + stream.track, select(origin.frame_clock, clock, rides_track(stream)));
}

// The stream of an analytic particle, with the placement and the shape's scale that this particle has.
fn animated_stream(particle: ptr<function, Particle>, emitter: EmitterRecord, origin: Origin, clock: Int64) -> StreamRecord {
    var stream = load_StreamRecord(emitter.stream);
    if (!has(stream.flags, StreamFlag_Animated)) { return stream; }
    stream.shape_scale *= 1.0 + vector(Slot_ShapeGrowth);
    if (stream.track == 0u) { return stream; }
    let key = track_for(emitter, origin, clock);
    let axes = track_axes(key);
    stream.axis_x = axes * stream.axis_x;
    stream.axis_y = axes * stream.axis_y;
    stream.axis_z = axes * stream.axis_z;
    stream.origin = key.position + axes * stream.origin;
    (*particle).frame = matrix_of(key.rotation);
    return stream;
}

// Fills in a simulated particle's body, and returns whether it is still alive.
fn read_body(particle: ptr<function, Particle>, emitter: EmitterRecord, origin: Origin, clock: Int64) -> bool {
    let stream = load_StreamRecord(emitter.stream);
    let link = simulation_of(emitter);
    let state = load_state(emitter.pool + origin.birth.slot * link.slot_cells);
    let now = ((*particle).age + stream.head_start) * f32(kStepsPerSecond);
    if (state.tag != tag_of(emitter, origin.birth.key) || (has(state.status, kKilled) && now >= state.ends)) { return false; }

    var position = position_at(state, now);
    var velocity = select(state.velocity, state.heading, any(state.heading != vec3f()));
    var offset = mat3x3f(stream.axis_x, stream.axis_y, stream.axis_z) * vector(Slot_Offset);
    if (origin.event != 0u) {
        var event = load_event(origin.event);
        if (has(link.link_flags, LinkFlag_Color)) { tint(vec4f(event.color.rgb, 1.0)); }
        let attached = has(link.link_flags, LinkFlag_Attached);
        if (attached) { event = followed_event(emitter, link, origin, clock); }
        (*particle).frame = frame_of(link, event);
        offset = (*particle).frame * offset;
        if (attached) {
            position = event.position + (*particle).frame * (position * stretch_of(link, event));
            velocity = (*particle).frame * (velocity * stretch_of(link, event));
        }
    } else if (stream.track != 0u) {
        let key = track_for(emitter, origin, clock);
        let axes = track_axes(key);
        (*particle).frame = matrix_of(key.rotation);
        offset = axes * offset;
        if (rides_track(stream)) {
            position = key.position + axes * position;
            velocity = axes * velocity;
        }
    }
    (*particle).body = Body(to_world((*particle).pose, position + offset), rotate((*particle).pose.rotation, (*particle).pose.stretch * velocity));
    return true;
}

// `end` is 1 for the far end of a segment, and `uv` that of a mesh's corner.
fn find_particle(emitter: EmitterRecord, window: Window, number: u32, end: u32, uv: vec2f) -> Particle {
    let stream = load_StreamRecord(emitter.stream);
    var origin = Origin();
    var point = Event();
    var joint = Joint();  // naga 27 cannot pass a pointer to a member.
    if (stream.births == Births_Trail) {
        origin = trail_origin(emitter, window, number, end, &point, &joint);
    } else {
        origin = find_origin(emitter, window, number + end * emitter.place_count);
    }
    let simulated = has(stream.flags, StreamFlag_Simulated);
    var particle = evaluate_particle(emitter, window, origin, uv, select(kAllParts, Part_Drawing, simulated));
    if (!particle.alive) { return particle; }

    if (stream.births == Births_Trail) {
        finish_trail_point(emitter, point, particle.age, &joint);
        particle.body.position = point.position;
        particle.joint = joint;
    } else if (simulated) {
        particle.alive = read_body(&particle, emitter, origin, window.clock);
        if (has(load_LookRecord(emitter.stream + kStreamRecordCells).flags, LookFlag_Segment)) {
            particle.joint = ribbon_joint(emitter, window, origin, particle.body.position, particle.age);
        }
    } else {
        let animated = animated_stream(&particle, emitter, origin, window.clock);
        particle.body = analytic_body(emitter, animated, particle, find_any_start(animated, surface_of(emitter), particle.key, origin.frame_clock));
    }
    return particle;
}

fn expand_candidate(kind: u32, number: u32) -> Expansion {
    let owner = find_owner(kind, number);
    let emitter = emitter_at(owner.emitter);
    let window = windows[owner.emitter];
    let stream = load_StreamRecord(emitter.stream);
    let drawing = !has(view.flags, ViewFlag_Dump | ViewFlag_Lights);
    let shape = select(0u, load_LookRecord(emitter.stream + kStreamRecordCells).flags & (LookFlag_Segment | LookFlag_Triangle), drawing);
    let pieces = select(1u, stream.pieces, drawing);
    let first_corner = emitter.stream + stream.mesh + owner.candidate % pieces * 3u * kCornerRecordCells;

    var result = Expansion();
    var particle = Particle();
    var corners = Corners();
    for (var end = 0u; ; end++) {
        var corner = CornerRecord();
        if (shape == LookFlag_Triangle) { corner = load_CornerRecord(first_corner + end * kCornerRecordCells); }
        if (end == 0u || shape == LookFlag_Segment || has(stream.flags, StreamFlag_PerCorner)) {
            particle = find_particle(emitter, window, owner.candidate / pieces, select(0u, end, shape == LookFlag_Segment), corner.uv);
        }
        if (!particle.alive) { return result; }
        if (is_counting() && end == 0u && owner.candidate % pieces == 0u) { count(stream); }
        if (!drawing) { return listing_of(owner.emitter, emitter.stream, particle); }
        if (window.share == 0.0 || particle.pose.scale == 0.0) { return result; }
        if (shape == 0u) { break; }
        add_corner(&corners, stream, particle, shape, corner, end);
        if (end == select(1u, 2u, shape == LookFlag_Triangle)) {
            result.sprite = finish_corners(emitter.stream, particle, corners, first_corner);
            result.emitter = owner.emitter;
            if (look_of(result.sprite) != 0u) { result.footprint = footprint_within(outline_of(result.sprite, shape)); }
            return result;
        }
        if (shape == LookFlag_Segment && !particle.joint.continues) { return result; }
    }
    result = sprite_of(owner.emitter, emitter.stream, particle);
    let flags = load_LookRecord(emitter.stream + kStreamRecordCells).flags;
    if (is_projected(flags) && look_of(result.sprite) != 0u) {
        result.footprint = footprint_within(outline_of(result.sprite, flags));
        result.listed = result.footprint.size.x * result.footprint.size.y != 0u;
    }
    return result;
}
