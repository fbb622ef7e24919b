// Brings each simulated particle's state up to the present. A state that is missing is worked out from birth, so
// seeking, a long frame and a new pool all give the same result.
//!define ANY_PARTICLE
//!define SIMULATING
//!include effect/bytecode.h
//!include effect/records.h
//!include effect/simulation_records.h
//!include gpu/dispatch.wgsl
//!include render/webgpu/particles/events.wgsl
//!include render/webgpu/particles/origin.wgsl
//!include render/webgpu/particles/particle.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/plan.wgsl
//!include render/webgpu/particles/state.wgsl
//!include render/webgpu/particles/step.wgsl
//!include render/webgpu/particles/view.wgsl
//!include runtime/effects/play_records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/math/int64.wgsl
//!include shaders/particle/history.wgsl
//!include shaders/particle/motion.wgsl
//!include shaders/particle/pose.wgsl
//!include shaders/particle/program.wgsl
//!include shaders/particle/skin.wgsl
//!include shaders/particle/slots.wgsl
//!include shaders/particle/track.wgsl
//!include shaders/particle/window.wgsl

// One dispatch steps one generation of sub-emitters, so that parents go before their children.
@group(0) @binding(second_slot) var<uniform> generation: u32;

fn context_for(emitter: EmitterRecord, origin: Origin) -> StepContext {
    let stream = load_StreamRecord(emitter.stream);
    let link = simulation_of(emitter);
    var context = StepContext(emitter, origin, pose_for(emitter, origin.frame_clock, origin.place),
                          mat3x3f(stream.axis_x, stream.axis_y, stream.axis_z), stream.origin);
    if (origin.event != 0u && !has(link.link_flags, LinkFlag_Attached)) {
        let event = load_event(origin.event);
        let frame = frame_of(link, event);
        context.axes = frame * context.axes;
        context.center = event.position + frame * context.center;
    }
    if (stream.track != 0u && !rides_track(stream)) {
        let key = track_at(emitter.stream + stream.track, origin.frame_clock);
        context.axes = track_axes(key) * context.axes;
        context.center = key.position + track_axes(key) * context.center;
    }
    return context;
}

// A particle that rides a track is stepped in the track's space. This keeps its gravity to the world's axes all the same.
fn untrack_gravity(context: StepContext, clock: Int64) {
    let key = track_at(context.emitter.stream + load_StreamRecord(context.emitter.stream).track, clock);
    let mirror = sign(context.pose.stretch);
    let gravity = rotate(context.pose.rotation, mirror * untracked(key, mirror * unrotate(context.pose.rotation, vector(Slot_Gravity))));
    slots[Slot_Gravity / 4u] = vec4f(gravity, slots[Slot_Gravity / 4u].w);
}

// The longest life, in steps. Lives are clamped to it, since rounding can take a formula past the bound that the CPU found.
fn latest_end(stream: StreamRecord) -> f32 {
    return seconds_of(stream.longest_life) * f32(kStepsPerSecond) + 1.0;
}

// A particle's first state, from the slots as they are at its birth.
fn launch(context: StepContext) -> State {
    let emitter = context.emitter;
    let stream = load_StreamRecord(emitter.stream);
    let link = simulation_of(emitter);
    let key = context.origin.birth.key;
    var start = find_any_start(stream, surface_of(emitter), key, context.origin.frame_clock);
    start.position *= stream.shape_scale * (1.0 + vector(Slot_ShapeGrowth));
    var velocity = context.axes * launch_velocity(start, key);
    if (context.origin.event != 0u && !has(link.link_flags, LinkFlag_Attached)) {
        let event = load_event(context.origin.event);
        start.position *= stretch_of(link, event);
        velocity += event.velocity * link.inherited_velocity;
    }
    let position = context.center + context.axes * start.position;
    return State(position, tag_of(emitter, key), velocity, 0u, 0u, position, clamp(scalar(Slot_Life) * f32(kStepsPerSecond), 0.0, latest_end(stream)), vec3f());
}

// The steps that a particle has taken by an age, which run a little ahead of it.
fn steps_by(age_ticks: f32, head_start: f32) -> u32 {
    return u32(min(age_ticks / kTicksPerStep + head_start, 5e8)) + 1u;
}

// The steps whose events have been reported already, or were never to be.
fn steps_reported(emitter: EmitterRecord, birth_clock: Int64, head_start: f32) -> u32 {
    let play = load_PlayRecord(emitter.play);
    let since_anchor = int64_scale(int64_max(int64_sub(view.reported_until, play.anchor_time), int64(0u)), int64(play.speed), kSpeedBits);
    let age = int64_sub(int64_add(play.anchor_clock, since_anchor), birth_clock);
    let born_at_restart = has(play.flags, PlayFlag_Restarted) && all((since_anchor | age) == int64(0u));
    return select(steps_by(int64_to_float(age), head_start), 0u, int64_negative(age) || born_at_restart);
}

fn catch_up(emitter: EmitterRecord, window: Window, origin: Origin) {
    let stream = load_StreamRecord(emitter.stream);
    let simulation = simulation_of(emitter);
    let address = emitter.pool + origin.birth.slot * simulation.slot_cells;
    var state = load_state(address);
    var unborn = state.tag != tag_of(emitter, origin.birth.key);
    if (!unborn && has(state.status, kFinished)) { return; }
    if (unborn) { state = State(vec3f(), tag_of(emitter, origin.birth.key), vec3f(), 0u, 0u, vec3f(), latest_end(stream), vec3f()); }

    var inputs = inputs_for(emitter, window, origin);
    let head_start = stream.head_start * f32(kStepsPerSecond);
    let now = inputs.age_ticks / kTicksPerStep + head_start;
    let overrun = simulation.overrun * f32(kStepsPerSecond);
    let wanted = steps_by(inputs.age_ticks, head_start);
    let followed = simulation.slot_cells > kStateCells;
    if (!unborn && !followed && state.steps >= wanted) { return; }
    let longest_stride = max(groups_for(u32(max(min(f32(wanted), state.ends + overrun) - f32(state.steps), 0.0)), view.max_steps), 1u);
    var reported = 0xffffffffu;
    if (simulation.reports != 0u) { reported = steps_reported(emitter, origin.birth_clock, head_start); }
    let context = context_for(emitter, origin);
    let parts = select(Part_Step, Part_Step | Part_Drawing, followed || simulation.reports != 0u);

    for (var turn = 0u; turn < view.max_steps + 4u; turn++) {
        let over = !unborn && f32(state.steps) >= state.ends + overrun;
        let arrived = over || state.steps >= wanted;
        if (over && now >= state.ends) { state.status |= kFinished; }
        if (arrived && !followed) { break; }

        let time = select(min(f32(state.steps), state.ends), min(now, state.ends), arrived);
        inputs.age_ticks = select(time, max(time - head_start, 0.0), arrived) * kTicksPerStep;
        inputs.clock = clock_at(context, time);
        inputs.cycle = select(saturate(origin.cycles.y + inputs.age_ticks / int64_to_float(stream.duration)),
                              fract(origin.cycles.y + inputs.age_ticks / int64_to_float(stream.duration)), has(stream.flags, StreamFlag_Loops));
        if (!run_program(emitter.stream, origin.birth, inputs, select(parts, parts | Part_Birth, unborn), kNoBirth)) {
            state.status = kFinished | kKilled;
            state.ends = 0.0;
            break;
        }
        if (arrived) {
            var present = event_at(context, time, position_at(state, time), state.velocity, kUp);
            if (now < state.ends) { present.clock = window.clock; }
            store_event(address + kStateCells, in_the_world(context, present));
            break;
        }
        if (unborn) { state = launch(context); }
        unborn = false;
        if (rides_track(stream)) { untrack_gravity(context, inputs.clock); }

        // The last stride is a single step, so that the particle can be shown anywhere within it.
        let reports = state.steps >= reported;
        let stride = take_steps(context, &state, clamp(wanted - state.steps - 1u, 1u, longest_stride));
        for (var next = emitter.first_child; next != 0u; next = emitter_at(next - 1u).next_sibling) { write_child_events(context, emitter_at(next - 1u), state, stride); }
        if (reports) { write_game_events(context, state, stride); }
    }
    store_state(address, state);
}

@compute @workgroup_size(kBatchSize)
fn simulate(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let number = workgroup_number(group) * kBatchSize + thread;
    if (number >= plan.candidates.y) { return; }
    let owner = find_owner(kAdditiveKind, number);
    let emitter = emitter_at(owner.emitter);
    if (simulation_of(emitter).generation != generation) { return; }
    let window = windows[owner.emitter];
    let origin = find_origin(emitter, window, owner.candidate);
    // Past its longest life, its slot of the pool may belong to another particle, and must be left alone.
    let stream = load_StreamRecord(emitter.stream);
    if (origin.birth.exists && int64_less(int64_sub(window.clock, origin.birth_clock), int64_add(stream.longest_life, stream.linger))) { catch_up(emitter, window, origin); }
}
