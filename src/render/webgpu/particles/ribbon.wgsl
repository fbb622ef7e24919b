// The points of trails and ribbons. Each candidate is the segment from one point to the next.
//!include core/ticks.h
//!include effect/bytecode.h
//!include effect/records.h
//!include effect/simulation_records.h
//!include render/webgpu/particles/origin.wgsl
//!include render/webgpu/particles/particle.wgsl
//!include render/webgpu/particles/pool.wgsl
//!include render/webgpu/particles/state.wgsl
//!include runtime/effects/play_records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/math/int64.wgsl
//!include shaders/particle/birth.wgsl
//!include shaders/particle/history.wgsl
//!include shaders/particle/pose.wgsl
//!include shaders/particle/slots.wgsl
//!include shaders/particle/window.wgsl

fn tint(color: vec4f) {
    slots[Slot_Color / 4u] *= color;
}

// Point 0 is the parent as it is now, and the rest are its events from the newest.
fn trail_point(ring: u32, link: SimulationRecord, past: u32, number: u32) -> u32 {
    return select(in_ring(ring, link, past - number), pool_cell(ring).z, number == 0u);
}

fn in_world(emitter: EmitterRecord, point: Event) -> vec3f {
    return to_world(pose_for(emitter, point.frame_clock, point.place), point.position);
}

// Whether the play was teleported between two points that it left in the world.
fn teleported_between(emitter: EmitterRecord, a: Int64, b: Int64) -> bool {
    return has(load_StreamRecord(emitter.stream).flags, StreamFlag_WorldSpace) && jumped_between(load_PlayRecord(emitter.play), a, b);
}

// Also fills in `point` and `joint`, in the world. Call it for the near end (0) before the far end (1), which reads the
// trail's length from the Life slot that the near end's program left.
fn trail_origin(emitter: EmitterRecord, window: Window, number: u32, end: u32, point: ptr<function, Event>, joint: ptr<function, Joint>) -> Origin {
    let link = simulation_of(emitter);
    let ring = ring_of(emitter, link, number / link.events);
    let header = pool_cell(ring);
    if (header.w != emitter.epoch || header.x == 0u) { return Origin(); }
    let past = header.x - u32(!int64_less(pool_cell(in_ring(ring, link, header.x - 1u)).xy, pool_cell(header.z).xy));
    let last = min(past, link.events - 1u);
    let own = number % link.events + end;
    if (own - end >= last) { return Origin(); }

    *point = load_event(trail_point(ring, link, past, own));
    let nearer = load_event(trail_point(ring, link, past, max(own, 1u) - 1u));
    let farther = load_event(trail_point(ring, link, past, min(own + 1u, last)));
    let oldest = seconds_of(int64_sub(window.clock, pool_cell(trail_point(ring, link, past, last)).xy));
    let here = in_world(emitter, *point);
    let continues = !teleported_between(emitter, (*point).frame_clock, farther.frame_clock);
    *joint = Joint(select(in_world(emitter, nearer), here, teleported_between(emitter, (*point).frame_clock, nearer.frame_clock)), select(here, in_world(emitter, farther), continues), continues, oldest);
    (*point).position = here;
    if (end == 1u) {
        // The tail is cut where it is as old as the trail is long, so that it shortens smoothly.
        let cut = int64_sub(window.clock, int64_from_float(round(scalar(Slot_Life) * f32(kTicksPerSecond)) * 0.99999 - 1.0));
        if (int64_less((*point).clock, cut)) {
            let share = int64_to_float(int64_sub(cut, (*point).clock)) / int64_to_float(int64_sub(nearer.clock, (*point).clock));
            (*point).position = mix((*point).position, (*joint).before, saturate(share));
            (*point).clock = cut;
            (*joint).after = (*point).position;
        }
    }
    return Origin(Birth(true, int64(0u), 0.0, 0u, (*point).key, 0u, 0u, 0u), (*point).clock, (*point).frame_clock, (*point).place, vec2f(), 0u);
}

// Applies the colour and size that the point inherits from its parent, and sets how far along the trail it is.
fn finish_trail_point(emitter: EmitterRecord, point: Event, age: f32, joint: ptr<function, Joint>) {
    let flags = simulation_of(emitter).link_flags;
    if (has(flags, LinkFlag_Color)) { tint(point.color); }
    if (has(flags, LinkFlag_Size)) { slots[Slot_Size / 4u].x *= point.size; }
    (*joint).u = 1.0 - age / max(min((*joint).u, scalar(Slot_Life)), 1e-6);
}

fn jumped_between(play: PlayRecord, a: Int64, b: Int64) -> bool {
    let end = keys_below(play.path, kPathKeyCells, int64_max(a, b), false);
    for (var key = keys_below(play.path, kPathKeyCells, int64_min(a, b), false); key < end; key++) {
        if (load_PathKey(key_address(play.path, kPathKeyCells, key)).jumped != 0u) { return true; }
    }
    return false;
}

// Its neighbours are the living particles that were born just before and after it, with no teleport between.
fn ribbon_joint(emitter: EmitterRecord, window: Window, origin: Origin, position: vec3f, age: f32) -> Joint {
    var joint = Joint(position, position, false, 1.0 - age / scalar(Slot_Life));
    let total = emitter.pool_slots * emitter.place_count;
    for (var later = 0u; later < 2u; later++) {
        let slot = (origin.birth.slot + select(total - emitter.place_count, emitter.place_count, later == 1u)) % total;
        let other = load_event(emitter.pool + slot * simulation_of(emitter).slot_cells + kStateCells);
        let next_to = other.epoch == emitter.epoch && all(other.clock == window.clock) && other.serial == origin.birth.serial + 2u * later - 1u;
        if (!next_to || teleported_between(emitter, other.frame_clock, origin.frame_clock)) { continue; }
        let place = in_world(emitter, other);
        if (later == 1u) {
            joint.after = place;
            joint.continues = true;
        } else {
            joint.before = place;
        }
    }
    return joint;
}
