// The points of trails and ribbons. Each candidate is the segment from one to the next.

fn tint(color: vec4f) {
    slots[Slot_Color / 4u] *= color;
}

// Point 0 is the parent as it is now, and the rest are its events from the newest.
fn trail_point(ring: u32, link: SimulationRecord, past: u32, number: u32) -> u32 {
    return select(in_ring(ring, link, past - number), pool[ring].z, number == 0u);
}

fn in_world(source: EmitterRecord, point: Event) -> vec3f {
    return to_world(pose_for(source, point.frame_clock, point.place), point.position);
}

// Whether the play was teleported between two points that it left in the world.
fn parted(source: EmitterRecord, a: Wide, b: Wide) -> bool {
    return has(load_StreamRecord(source.stream).flags, StreamFlag_WorldSpace) && jumped_between(load_PlayRecord(source.play), a, b);
}

// Gives its point and knot in the world. The far end is found after the near one, whose life, the trail's length, is still in the slots.
fn trail_origin(source: EmitterRecord, window: Window, number: u32, end: u32, point: ptr<function, Event>, knot: ptr<function, Knot>) -> Origin {
    let link = simulation_of(source);
    let ring = ring_of(source, link, number / link.events);
    let header = pool[ring];
    if (header.w != source.epoch || header.x == 0u) { return Origin(); }
    let past = header.x - u32(!wide_less(pool[in_ring(ring, link, header.x - 1u)].xy, pool[header.z].xy));
    let last = min(past, link.events - 1u);
    let own = number % link.events + end;
    if (own - end >= last) { return Origin(); }

    *point = load_event(trail_point(ring, link, past, own));
    let nearer = load_event(trail_point(ring, link, past, max(own, 1u) - 1u));
    let farther = load_event(trail_point(ring, link, past, min(own + 1u, last)));
    let oldest = seconds_of(wide_sub(window.clock, pool[trail_point(ring, link, past, last)].xy));
    let here = in_world(source, *point);
    let continues = !parted(source, (*point).frame_clock, farther.frame_clock);
    *knot = Knot(select(in_world(source, nearer), here, parted(source, (*point).frame_clock, nearer.frame_clock)), select(here, in_world(source, farther), continues), continues, oldest);
    (*point).position = here;
    if (end == 1u) {
        // The tail is cut where it is as old as the trail is long, so that it shortens smoothly.
        let cut = wide_sub(window.clock, wide_from_float(round(scalar(Slot_Life) * f32(kTicksPerSecond)) * 0.99999 - 1.0));
        if (wide_less((*point).clock, cut)) {
            let share = wide_to_float(wide_sub(cut, (*point).clock)) / wide_to_float(wide_sub(nearer.clock, (*point).clock));
            (*point).position = mix((*point).position, (*knot).before, saturate(share));
            (*point).clock = cut;
            (*knot).after = (*point).position;
        }
    }
    return Origin(Birth(true, Wide(), 0.0, 0u, (*point).key, 0u, 0u, 0u), (*point).clock, (*point).frame_clock, (*point).place, vec2f(), 0u);
}

// Gives the slots what the point inherits, and its knot its place along the trail.
fn finish_trail_point(source: EmitterRecord, point: Event, age: f32, knot: ptr<function, Knot>) {
    let flags = simulation_of(source).link_flags;
    if (has(flags, LinkFlag_Color)) { tint(point.color); }
    if (has(flags, LinkFlag_Size)) { slots[Slot_Size / 4u].x *= point.size; }
    (*knot).u = 1.0 - age / max(min((*knot).u, scalar(Slot_Life)), 1e-6);
}

fn jumped_between(play: PlayRecord, a: Wide, b: Wide) -> bool {
    let end = keys_below(play.path, kPathKeyCells, wide_max(a, b), false);
    for (var key = keys_below(play.path, kPathKeyCells, wide_min(a, b), false); key < end; key++) {
        if (load_PathKey(key_address(play.path, kPathKeyCells, key)).jumped != 0u) { return true; }
    }
    return false;
}

// Its neighbours are the living particles that were born just before and after it, with no teleport between.
fn ribbon_knot(source: EmitterRecord, window: Window, origin: Origin, position: vec3f, age: f32) -> Knot {
    var knot = Knot(position, position, false, 1.0 - age / scalar(Slot_Life));
    let total = source.pool_slots * source.place_count;
    for (var later = 0u; later < 2u; later++) {
        let slot = (origin.birth.slot + select(total - source.place_count, source.place_count, later == 1u)) % total;
        let other = load_event(source.pool + slot * simulation_of(source).slot_cells + kStateCells);
        let next_to = other.epoch == source.epoch && all(other.clock == window.clock) && other.serial == origin.birth.serial + 2u * later - 1u;
        if (!next_to || parted(source, other.frame_clock, origin.frame_clock)) { continue; }
        let place = in_world(source, other);
        if (later == 1u) {
            knot.after = place;
            knot.continues = true;
        } else {
            knot.before = place;
        }
    }
    return knot;
}
