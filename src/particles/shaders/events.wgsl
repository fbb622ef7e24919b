// What a step tells others: a particle's children and trail through their rings, and the game through reports.
//!include particles/shaders/step.wgsl

struct Reports {
    count: atomic<u32>,
    @align(64) list: array<ReportData>,
}

@group(0) @binding(5) var<storage, read_write> reports: Reports;

// In one step, for one child stream.
const kMostEvents = 4096u;

// The play's clock at a time of a particle's motion, in steps.
fn clock_at(setting: Setting, time: f32) -> Wide {
    let head_start = load_StreamRecord(setting.source.stream).head_start * f32(kTicksPerSecond);
    return wide_add(setting.origin.birth_clock, wide_from_float(round(time * kTicksPerStep - head_start)));
}

// With the looks that are in the slots.
fn event_at(setting: Setting, time: f32, position: vec3f, velocity: vec3f, normal: vec3f) -> Event {
    let origin = setting.origin;
    var color = vec4f(vector(Slot_Color), scalar(Slot_Opacity));
    let simulation = simulation_of(setting.source);
    if (has(simulation.link_flags, LinkFlag_Color)) { color *= vec4f(load_event(origin.event).color.rgb, 1.0); }
    return Event(clock_at(setting, time), origin.birth.key, setting.source.epoch, position + setting.axes * vector(Slot_Offset),
                 setting.source.pool + origin.birth.slot * simulation.slot_cells + kStateCells, velocity, scalar(Slot_Size), normal,
                 scalar(Slot_Rotation), origin.place, origin.birth.serial, color, origin.frame_clock);
}

// When, in steps, a birth, death or collision falls in a stride, or kNoBirth.
fn time_of(moment: u32, state: State, stride: Stride) -> f32 {
    if (moment == Moment_Birth) { return select(kNoBirth, 0.0, stride.times.x == 0.0); }
    let reached = state.ends <= stride.times.y && (state.ends > stride.times.x || stride.times.x == 0.0);
    if (moment == Moment_Death) { return select(kNoBirth, state.ends, reached); }
    return select(kNoBirth, min(mix(stride.times.x, stride.times.y, stride.impact.share), state.ends), stride.impact.share <= 1.0);
}

fn event_in(setting: Setting, moment: u32, state: State, stride: Stride, time: f32) -> Event {
    let struck = stride.impact.share <= 1.0;
    let share = saturate((time - stride.times.x) / max(min(stride.times.y, state.ends) - stride.times.x, 1e-6));
    return event_at(setting, time, select(mix(state.previous, state.position, share), stride.impact.point, moment == Moment_Collision),
                    stride.velocity, select(kUp, stride.impact.normal, struck));
}

// A child that emits by distance counts none until its delay is over.
fn metres_counted(child: SourceRecord, state: State, stride: Stride) -> f32 {
    let begins = seconds_of(load_StreamRecord(child.stream).delay) * f32(kStepsPerSecond);
    return distance(state.previous, state.position) * saturate((stride.times.y - begins) / (stride.times.y - stride.times.x));
}

// When a child that goes along with its parent next gives birth. `count` and `metres` are its ring's, before the stride.
fn next_in_life(child: SourceRecord, link: SimulationRecord, count: u32, metres: f32, state: State, stride: Stride) -> f32 {
    var time = f32(count) * link.trail_steps;
    if (link.way == Births_Distance) {
        let stream = load_StreamRecord(child.stream);
        let share = (f32(count + 1u) / max(child.amount, 1e-20) - metres) / max(metres_counted(child, state, stride), 1e-20);
        time = select(kNoBirth, mix(stride.times.x, min(stride.times.y, state.ends), share), share < 1.0);
        if (!has(stream.flags, StreamFlag_Loops) && time > seconds_of(stream.duration) * f32(kStepsPerSecond)) { time = kNoBirth; }
    } else if (link.way != Births_Trail) {
        time = emission_time(child, link, count) * f32(kStepsPerSecond);
    }
    return select(kNoBirth, time, time < stride.times.y && (time < state.ends || has(link.link_flags, LinkFlag_Outlives)));
}

fn tell_child(setting: Setting, child: SourceRecord, state: State, stride: Stride) {
    let link = simulation_of(child);
    let birth = setting.origin.birth;
    // A short budget leaves the last parents with no children.
    if (birth.slot >= child.pool_slots / (link.events * link.per_event)) { return; }
    let ring = ring_of(child, link, birth.slot);
    let header = select(pool[ring], vec4u(), stride.times.x == 0.0);
    var count = header.x;
    let trigger_key = derive(derive(birth.key, Salt_Trigger), link.link_salt);

    for (var made = 0u; made < select(1u, kMostEvents, link.moment == Moment_Life); made++) {
        var time = select(kNoBirth, time_of(link.moment, state, stride), count < link.events);
        if (link.moment == Moment_Life) { time = next_in_life(child, link, count, bitcast<f32>(header.y), state, stride); }
        if (time >= kNoBirth) { break; }
        if (unit_random(trigger_key, select(0u, count, link.moment == Moment_Collision)) < link.chance) {
            var event = event_in(setting, link.moment, state, stride, time);
            if (link.way != Births_Trail) { event.key = derive(trigger_key ^ child.key, count); }
            event.serial = bitcast<u32>(select(0.0, time / f32(kStepsPerSecond), link.moment == Moment_Life));
            // What a local parent leaves in the world stays where the play was then.
            if (!has(load_StreamRecord(setting.source.stream).flags, StreamFlag_WorldSpace)) { event.frame_clock = event.clock; }
            store_event(in_ring(ring, link, count), event);
        }
        count++;
    }
    let present = setting.source.pool + birth.slot * simulation_of(setting.source).slot_cells + kStateCells;
    pool[ring] = vec4u(count, bitcast<u32>(bitcast<f32>(header.y) + metres_counted(child, state, stride)), present, child.epoch);
}

fn tell_game(setting: Setting, state: State, stride: Stride) {
    let simulation = simulation_of(setting.source);
    for (var moments = simulation.reports; moments != 0u; moments &= moments - 1u) {
        let moment = firstTrailingBit(moments);
        let time = time_of(moment, state, stride);
        if (time >= kNoBirth) { continue; }
        let place = atomicAdd(&reports.count, 1u);
        if (place >= kMostReports) { continue; }
        let event = event_in(setting, moment, state, stride, time);
        let pose = setting.pose;
        reports.list[place] = ReportData(to_world(pose, event.position), moment, rotate(pose.rotation, event.velocity) * pose.scale, simulation.emitter,
                                         rotate(pose.rotation, event.normal), event.key, setting.source.play_id, event.clock);
    }
}
