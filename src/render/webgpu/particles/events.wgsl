// The events of a step. They go to a particle's children and trail through their rings, and to the game through a list.
//!include core/ticks.h
//!include effect/bytecode.h
//!include effect/records.h
//!include effect/simulation_records.h
//!include render/webgpu/particles/origin.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/pool.wgsl
//!include render/webgpu/particles/state.wgsl
//!include render/webgpu/particles/step.wgsl
//!include runtime/effects/play_records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/hash.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/math/int64.wgsl
//!include shaders/particle/history.wgsl
//!include shaders/particle/pose.wgsl
//!include shaders/particle/slots.wgsl
//!include shaders/particle/track.wgsl

struct GameEvents {
    count: atomic<u32>,
    @align(64) list: array<EventData>,
}

@group(0) @binding(auto) var<storage, read_write> game_events: GameEvents;

// Limits the events that one parent writes in one frame. Past it, its rings fall behind until the next frame.
var<private> events_left = 131072u;

// The play's clock at a time of a particle's motion, in steps.
fn clock_at(context: StepContext, time: f32) -> Int64 {
    let head_start = load_StreamRecord(context.emitter.stream).head_start * f32(kTicksPerSecond);
    return int64_add(context.origin.birth_clock, int64_from_float(round(time * kTicksPerStep - head_start)));
}

// The rotation of a particle's own axes, as `body_axes` draws them. One that has only an angle turns by it about its emitter's Y.
fn own_rotation(stream: StreamRecord, emitter_axes: mat3x3f, velocity: vec3f) -> vec4f {
    var y = unit_or(emitter_axes[1], kUp);
    var x = cross(y, emitter_axes[2]);
    if (stream.facing == Facing_Heading) {
        y = unit_or(velocity, y);
        x = cross(kUp, y);
    }
    x = unit_or(x, kIdentity[0]);
    var axes = mat3x3f(x, y, cross(x, y));
    let by_angle = stream.facing < Facing_Emitter;
    for (var number = 0u; number < select(stream.turns, 1u, by_angle); number++) {
        let values = select(slots[Slot_Turns / 4u + number], vec4f(kUp, scalar(Slot_Rotation)), by_angle);
        let half = cos_sin(values.w / 2.0);
        axes *= matrix_of(vec4f(unit_or(values.xyz, kUp) * half.y, half.x));
    }
    return rotation_of(axes);
}

// Its colour, size and rotation come from the slots.
fn event_at(context: StepContext, time: f32, position: vec3f, velocity: vec3f, normal: vec3f) -> Event {
    let origin = context.origin;
    var color = vec4f(vector(Slot_Color), scalar(Slot_Opacity));
    let simulation = simulation_of(context.emitter);
    if (has(simulation.link_flags, LinkFlag_Color)) { color *= vec4f(load_event(origin.event).color.rgb, 1.0); }
    var event = Event(clock_at(context, time), origin.birth.key, context.emitter.epoch, position + context.axes * vector(Slot_Offset),
                 velocity, scalar(Slot_Size), normal,
                 scalar(Slot_Rotation), origin.place, origin.birth.serial, color, origin.frame_clock, 0u);
    let stream = load_StreamRecord(context.emitter.stream);
    var axes = context.axes;
    if (rides_track(stream)) {
        let key = track_at(context.emitter.stream + stream.track, event.clock);
        event.position = key.position + track_axes(key) * event.position;
        event.velocity = track_axes(key) * event.velocity;
        axes = matrix_of(key.rotation) * axes;
    }
    if (has(stream.flags, StreamFlag_LendsAxes)) { event.rotation = pack_rotation(own_rotation(stream, axes, event.velocity)); }
    return event;
}

// Pins the event of a local-space parent to the pose that the play had then, so that it does not follow the play.
fn in_the_world(context: StepContext, event: Event) -> Event {
    var left = event;
    if (!has(load_StreamRecord(context.emitter.stream).flags, StreamFlag_WorldSpace)) { left.frame_clock = event.clock; }
    return left;
}

// When, in steps, a birth, death or collision falls in a stride, or kNoBirth.
fn time_of(moment: u32, state: State, stride: Stride) -> f32 {
    if (moment == Moment_Birth) { return select(kNoBirth, 0.0, stride.times.x == 0.0); }
    let reached = state.ends <= stride.times.y && (state.ends > stride.times.x || stride.times.x == 0.0);
    if (moment == Moment_Death) { return select(kNoBirth, state.ends, reached); }
    return select(kNoBirth, min(mix(stride.times.x, stride.times.y, stride.impact.share), state.ends), stride.impact.share <= 1.0);
}

// `shift` moves it along the particle's path by that many steps, which may take it out of the stride.
fn event_in(context: StepContext, moment: u32, state: State, stride: Stride, time: f32, shift: f32) -> Event {
    let struck = stride.impact.share <= 1.0;
    let share = saturate((time - stride.times.x) / max(min(stride.times.y, state.ends) - stride.times.x, 1e-6)) + shift / (stride.times.y - stride.times.x);
    return event_at(context, time + shift, select(mix(state.previous, state.position, share), stride.impact.point, moment == Moment_Collision),
                    stride.velocity, select(kUp, stride.impact.normal, struck));
}

fn is_stepped(child: EmitterRecord) -> bool {
    return has(load_StreamRecord(child.stream).flags, StreamFlag_Stepped);
}

// When a child that emits throughout its parent's life begins and ends, in steps from the parent's birth.
fn emission_span(child: EmitterRecord) -> vec2f {
    let stream = load_StreamRecord(child.stream);
    let begins = seconds_of(stream.delay) * f32(kStepsPerSecond) + f32(is_stepped(child));
    return vec2f(begins, select(begins + seconds_of(stream.duration) * f32(kStepsPerSecond) + 0.01, kNoBirth, has(stream.flags, StreamFlag_Loops)));
}

fn metres_counted(child: EmitterRecord, state: State, stride: Stride) -> f32 {
    return distance(state.previous, state.position) * saturate((stride.times.y - emission_span(child).x) / (stride.times.y - stride.times.x));
}

// When a child that goes along with its parent next gives birth. `count` and `metres` are its ring's, before the stride.
fn next_in_life(child: EmitterRecord, link: SimulationRecord, count: u32, metres: f32, state: State, stride: Stride) -> f32 {
    var time = f32(count) * link.trail_steps;
    if (link.way == Births_Distance) {
        let missing = f32(count + 1u) / max(child.amount, 1e-20) - metres;
        let share = missing / max(metres_counted(child, state, stride), 1e-20);
        time = select(kNoBirth, mix(stride.times.x, min(stride.times.y, state.ends), share), share < 1.0);
        // A child with StreamFlag_Stepped is born one step after the distance was covered.
        if (is_stepped(child)) { time = select(kNoBirth, stride.times.y, missing <= 0.0); }
        return select(kNoBirth, time, time <= emission_span(child).y);
    }
    if (link.way != Births_Trail) { time = emission_time(child, link, count) * f32(kStepsPerSecond); }
    if (is_stepped(child)) { time = round(time); }
    return select(kNoBirth, time, time < stride.times.y && (time < state.ends || has(link.link_flags, LinkFlag_Outlives)));
}

// A stepped child's births of one step are spread over a step of the parent's path, by when each was due.
// This is the shift of one of them, in steps.
fn shift_along_path(child: EmitterRecord, link: SimulationRecord, count: u32, metres: f32, state: State, stride: Stride) -> f32 {
    if (!is_stepped(child) || link.moment != Moment_Life || link.way == Births_Burst) { return 0.0; }
    if (link.way == Births_Rate) {
        // Each stands in the middle of the gap that follows it.
        let gap = min(f32(kStepsPerSecond) / max(child.amount, 1e-20), 1.0);
        return fract(due_time(child, link, count) * f32(kStepsPerSecond) + 0.002) + gap / 2.0 - 0.5;
    }
    let overshoot = metres - f32(count + 1u) / max(child.amount, 1e-20);
    return 0.5 - saturate(overshoot * (stride.times.y - stride.times.x) / max(distance(state.previous, state.position), 1e-20));
}

fn write_child_events(context: StepContext, child: EmitterRecord, state: State, stride: Stride) {
    let link = simulation_of(child);
    let birth = context.origin.birth;
    // A short budget leaves the last parents with no children.
    if (birth.slot >= child.pool_slots / (link.events * link.per_event)) { return; }
    let ring = ring_of(child, link, birth.slot);
    let present = context.emitter.pool + birth.slot * simulation_of(context.emitter).slot_cells + kStateCells;
    var header = select(pool_cell(ring), vec4u(0u, 0u, present, child.epoch), stride.times.x == 0.0);
    let trigger_key = derive(derive(birth.key, Salt_Trigger), link.link_salt);

    // Once a stride has filled the ring, it looks `leap` events ahead, and skips those that would be overwritten.
    var leap = 0u;
    var made = 0u;
    while (select(made == 0u, events_left > 0u, link.moment == Moment_Life)) {
        events_left -= u32(link.moment == Moment_Life);
        let count = header.x + leap;
        var time = select(kNoBirth, time_of(link.moment, state, stride), count < link.events);
        if (link.moment == Moment_Life) { time = next_in_life(child, link, count, bitcast<f32>(header.y), state, stride); }
        if (leap > 0u) {
            if (time < kNoBirth) { header.x += leap - link.events; }
            leap = select(leap / 2u, min(2u * leap, 1u << 28u), time < kNoBirth);
            if (leap <= link.events) { leap = 0u; }
            continue;
        }
        if (time >= kNoBirth) { break; }
        if (is_stepped(child) && link.moment == Moment_Death) { time = max(ceil(time - 0.0005) - 1.0, 0.0); }
        if (unit_random(trigger_key, select(0u, count, link.moment == Moment_Collision)) < link.chance) {
            let shift = shift_along_path(child, link, count, bitcast<f32>(header.y), state, stride);
            var event = in_the_world(context, event_in(context, link.moment, state, stride, time, shift));
            // A stepped child sees its parent as the last step left it.
            if (is_stepped(child)) { event.clock = int64_sub(clock_at(context, time + 1.0), int64(kStepSlackTicks / 4u)); }
            if (link.way != Births_Trail) { event.key = derive(trigger_key ^ child.key, count); }
            event.serial = bitcast<u32>(select(0.0, time / f32(kStepsPerSecond), link.moment == Moment_Life));
            store_event(in_ring(ring, link, count), event);
        }
        header.x++;
        made++;
        if (made == link.events) { leap = 2u * made; }
    }
    if (has(link.link_flags, LinkFlag_Attached) && is_stepped(child) && header.z == present && emission_span(child).y < stride.times.y && link.moment == Moment_Life) {
        header.z = ring + 1u + link.events * kEventCells;
        store_event(header.z, event_in(context, Moment_Life, state, stride, stride.times.x, 0.0));
    }
    header.y = bitcast<u32>(bitcast<f32>(header.y) + metres_counted(child, state, stride));
    set_pool_cell(ring, header);
}

fn write_game_events(context: StepContext, state: State, stride: Stride) {
    let simulation = simulation_of(context.emitter);
    for (var moments = simulation.reports; moments != 0u; moments &= moments - 1u) {
        let moment = firstTrailingBit(moments);
        let time = time_of(moment, state, stride);
        if (time >= kNoBirth) { continue; }
        let place = atomicAdd(&game_events.count, 1u);
        if (place >= kMaxEvents) { continue; }
        let event = event_in(context, moment, state, stride, time, 0.0);
        let pose = context.pose;
        game_events.list[place] = EventData(to_world(pose, event.position), moment, rotate(pose.rotation, event.velocity * pose.stretch) * pose.scale, simulation.emitter,
                                         rotate(pose.rotation, stretched_normal(pose.stretch, event.normal)), event.key, context.emitter.play_id, event.clock);
    }
}
