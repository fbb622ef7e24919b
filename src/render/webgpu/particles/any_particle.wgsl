// The general `expand_candidate`: either tier, as a sprite, a segment or a triangle.
//!include render/webgpu/particles/corners.wgsl
//!include render/webgpu/particles/keep_depth.wgsl
//!include render/webgpu/particles/strand.wgsl

// The parent as an attached child sees it.
fn followed_event(source: EmitterRecord, link: SimulationRecord, origin: Origin, clock: Wide) -> Event {
    var event = load_event(pool[ring_of(source, link, origin.birth.slot / link.per_event / link.events)].z);
    if (has(load_StreamRecord(source.stream).flags, StreamFlag_Stepped) && all(event.clock == clock)) { event.position -= event.velocity / f32(kStepsPerSecond); }
    return event;
}

// Fills in a simulated particle's body, and returns whether it is still alive.
fn read_body(particle: ptr<function, Particle>, source: EmitterRecord, origin: Origin, clock: Wide) -> bool {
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
fn find_particle(source: EmitterRecord, window: Window, number: u32, end: u32, uv: vec2f) -> Particle {
    let stream = load_StreamRecord(source.stream);
    var origin = Origin();
    var point = Event();
    var knot = Knot();  // naga 27 cannot pass a pointer to a member.
    if (stream.births == Births_Trail) {
        origin = trail_origin(source, window, number, end, &point, &knot);
    } else {
        origin = find_origin(source, window, number + end * source.place_count);
    }
    let simulated = has(stream.flags, StreamFlag_Simulated);
    var particle = wake_particle(source, window, origin, uv, select(kAllParts, Part_Drawing, simulated));
    if (!particle.alive) { return particle; }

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
        particle.body = analytic_body(source, particle);
    }
    return particle;
}

fn expand_candidate(kind: u32, number: u32) -> Expansion {
    let owner = find_owner(kind, number);
    let source = source_at(owner.source);
    let window = windows[owner.source];
    let stream = load_StreamRecord(source.stream);
    let drawing = !has(view.flags, ViewFlag_Dump | ViewFlag_Lights);
    let shape = select(0u, load_LookRecord(source.stream + kStreamRecordCells).flags & (LookFlag_Segment | LookFlag_Triangle), drawing);
    let pieces = select(1u, stream.pieces, drawing);
    let first_corner = source.stream + stream.mesh + owner.candidate % pieces * 3u * kCornerRecordCells;

    var result = Expansion();
    var particle = Particle();
    var corners = Corners();
    for (var end = 0u; ; end++) {
        var corner = CornerRecord();
        if (shape == LookFlag_Triangle) { corner = load_CornerRecord(first_corner + end * kCornerRecordCells); }
        if (end == 0u || shape == LookFlag_Segment || has(stream.flags, StreamFlag_PerCorner)) {
            particle = find_particle(source, window, owner.candidate / pieces, select(0u, end, shape == LookFlag_Segment), corner.uv);
        }
        if (!particle.alive) { return result; }
        if (has(view.flags, ViewFlag_Count) && end == 0u && owner.candidate % pieces == 0u) { count(stream); }
        if (!drawing) { return listing_of(owner.source, source.stream, particle); }
        if (window.share == 0.0 || particle.pose.scale == 0.0) { return result; }
        if (shape == 0u) { break; }
        if (shape == LookFlag_Triangle) { add_triangle_corner(&corners, stream, particle, corner, end); } else { add_segment_end(&corners, stream, particle, end); }
        if (end == select(1u, 2u, shape == LookFlag_Triangle)) {
            result.sprite = finish_corners(source.stream, particle, corners, first_corner);
            result.listed = look_of(result.sprite) != 0u;
            if (result.listed) { result.pixels = pixels_within(corners, shape == LookFlag_Segment); }
            return result;
        }
        if (shape == LookFlag_Segment && !particle.knot.continues) { return result; }
    }
    return sprite_of(kind, source.stream, particle);
}
