// Brings each simulated particle's state up to the present. A state that is missing is worked out from birth,
// so seeking, long frames and a new pool all come to the same.
//!include render/webgpu/particles/frame.wgsl
//!include render/webgpu/particles/events.wgsl
//!include render/webgpu/particles/motion.wgsl
//!include render/webgpu/particles/origin.wgsl
//!include render/webgpu/particles/shape.wgsl

const kOwnSlotCells = kSlotCells;

// Parents go before their children.
@group(0) @binding(6) var<uniform> generation: u32;

fn setting_for(source: EmitterRecord, origin: Origin) -> Setting {
    let stream = load_StreamRecord(source.stream);
    let link = simulation_of(source);
    var setting = Setting(source, origin, pose_for(source, origin.frame_clock, origin.place),
                          mat3x3f(stream.axis_x, stream.axis_y, stream.axis_z), stream.origin);
    if (origin.event != 0u && !has(link.link_flags, LinkFlag_Attached)) {
        let event = load_event(origin.event);
        let frame = frame_of(link, event);
        setting.axes = frame * setting.axes;
        setting.center = event.position + frame * setting.center;
    }
    return setting;
}

// In steps. Rounding can take a formula far past the bound that the CPU found for it.
fn latest_end(stream: StreamRecord) -> f32 {
    return seconds_of(stream.longest_life) * f32(kStepsPerSecond) + 1.0;
}

// From the slots of its birth.
fn launch(setting: Setting) -> State {
    let source = setting.source;
    let stream = load_StreamRecord(source.stream);
    let link = simulation_of(source);
    let key = setting.origin.birth.key;
    let own_surface = load_PlayRecord(source.play).surface;
    var start = find_start(stream, select(own_surface, source.stream + stream.surface, own_surface == 0u), key);
    start.position *= stream.shape_scale;
    var velocity = setting.axes * launch_velocity(start, key);
    if (setting.origin.event != 0u && !has(link.link_flags, LinkFlag_Attached)) {
        let event = load_event(setting.origin.event);
        start.position *= stretch_of(link, event);
        velocity += event.velocity * link.inherited_velocity;
    }
    let position = setting.center + setting.axes * start.position;
    return State(position, tag_of(source, key), velocity, 0u, 0u, position, clamp(scalar(Slot_Life) * f32(kStepsPerSecond), 0.0, latest_end(stream)));
}

// The play's clock when particles were last stepped. What is worked out again from before then has been reported.
fn clock_before(source: EmitterRecord) -> Wide {
    let play = load_PlayRecord(source.play);
    return wide_add(play.anchor_clock, wide_scale(wide_max(wide_sub(view.before, play.anchor_time), Wide()), wide(play.speed), kSpeedBits));
}

fn catch_up(source: EmitterRecord, window: Window, origin: Origin) {
    let stream = load_StreamRecord(source.stream);
    let simulation = simulation_of(source);
    let address = source.pool + origin.birth.slot * simulation.slot_cells;
    var state = load_state(address);
    var unborn = state.tag != tag_of(source, origin.birth.key);
    if (!unborn && has(state.status, kFinished)) { return; }
    if (unborn) { state = State(vec3f(), tag_of(source, origin.birth.key), vec3f(), 0u, 0u, vec3f(), latest_end(stream)); }

    var inputs = inputs_for(source, window, origin);
    let head_start = stream.head_start * f32(kStepsPerSecond);
    let now = inputs.age_ticks / kTicksPerStep + head_start;
    let overrun = simulation.overrun * f32(kStepsPerSecond);
    let wanted = u32(min(now, 5e8)) + 1u;
    let followed = simulation.slot_cells > kStateCells;
    if (!unborn && !followed && state.steps >= wanted) { return; }
    let longest_stride = max(groups_for(u32(max(min(f32(wanted), state.ends + overrun) - f32(state.steps), 0.0)), view.max_steps), 1u);
    let reported = select(Wide(0u, 0xc0000000u), clock_before(source), unborn && wide_less(origin.birth_clock, clock_before(source)));
    let setting = setting_for(source, origin);
    let parts = select(Part_Step, Part_Step | Part_Drawing, followed || simulation.reports != 0u);

    for (var turn = 0u; turn < view.max_steps + 4u; turn++) {
        let over = !unborn && f32(state.steps) >= state.ends + overrun;
        let arrived = over || state.steps >= wanted;
        if (over && now >= state.ends) { state.status |= kFinished; }
        if (arrived && !followed) { break; }

        let time = select(min(f32(state.steps), state.ends), min(now, state.ends), arrived);
        inputs.age_ticks = select(time, max(time - head_start, 0.0), arrived) * kTicksPerStep;
        inputs.clock = clock_at(setting, time);
        inputs.cycle = select(saturate(origin.cycles.y + inputs.age_ticks / wide_to_float(stream.duration)),
                              fract(origin.cycles.y + inputs.age_ticks / wide_to_float(stream.duration)), has(stream.flags, StreamFlag_Loops));
        if (!run_program(source.stream, origin.birth, inputs, select(parts, parts | Part_Birth, unborn), kNoBirth)) {
            state.status = kFinished | kKilled;
            state.ends = 0.0;
            break;
        }
        if (arrived) {
            var present = event_at(setting, time, position_at(state, time), state.velocity, kUp);
            if (now < state.ends) { present.clock = window.clock; }
            store_event(address + kStateCells, in_the_world(setting, present));
            break;
        }
        if (unborn) { state = launch(setting); }
        unborn = false;

        // The last is a single step, so that the particle can be shown anywhere within it.
        let stride = take_steps(setting, &state, clamp(wanted - state.steps - 1u, 1u, longest_stride));
        for (var next = source.first_child; next != 0u; next = source_at(next - 1u).next_sibling) { tell_child(setting, source_at(next - 1u), state, stride); }
        if (simulation.reports != 0u && wide_less(reported, clock_at(setting, stride.times.x))) { tell_game(setting, state, stride); }
    }
    store_state(address, state);
}

@compute @workgroup_size(kBatchSize)
fn simulate(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let number = workgroup_number(group) * kBatchSize + thread;
    if (number >= plan.candidates.y) { return; }
    let owner = find_owner(1u, number);
    let source = source_at(owner.source);
    if (simulation_of(source).generation != generation) { return; }
    let window = windows[owner.source];
    let origin = find_origin(source, window, owner.candidate);
    // One whose slot may have passed to another must leave it alone.
    let stream = load_StreamRecord(source.stream);
    if (origin.birth.exists && wide_less(wide_sub(window.clock, origin.birth_clock), wide_add(stream.longest_life, stream.linger))) { catch_up(source, window, origin); }
}
