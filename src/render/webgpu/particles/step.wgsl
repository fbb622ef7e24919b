// One step of a simulated particle, by semi-implicit Euler.
//!include effect/bytecode.h
//!include effect/records.h
//!include effect/simulation_records.h
//!include render/webgpu/particles/collide.wgsl
//!include render/webgpu/particles/origin.wgsl
//!include render/webgpu/particles/state.wgsl
//!include render/webgpu/particles/view.wgsl
//!include runtime/effects/play_records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/hash.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/particle/fields.wgsl
//!include shaders/particle/motion.wgsl
//!include shaders/particle/pose.wgsl
//!include shaders/particle/slots.wgsl
//!include shaders/particle/user_functions.wgsl

// What stays the same for a particle from step to step.
struct StepContext {
    emitter: EmitterRecord,
    origin: Origin,
    pose: Pose,
    axes: mat3x3f,  // The emitter's, in the play's space.
    center: vec3f,
}

// One or more steps that are taken as one: their start and end, in steps from birth, and any impact between.
struct Stride {
    times: vec2f,
    impact: Contact,
    velocity: vec3f,  // Before the impact.
}

// Sliding loses this share of `friction` each second, where a bounce loses it at once.
const kSlidingLoss = 12.0;

fn acceleration_of(context: StepContext, state: State) -> vec3f {
    let address = context.emitter.stream + load_StreamRecord(context.emitter.stream).simulation;
    let simulation = load_SimulationRecord(address);
    var sum = sign(context.pose.stretch) * unrotate(context.pose.rotation, vector(Slot_Gravity)) + context.axes * vector(Slot_Force);
    for (var number = 0u; number < simulation.affectors; number++) {
        let field = affector_at(address + kSimulationRecordCells, number, context.pose);
        sum += acceleration_in(field, state.position * field.stretch) / field.stretch;
    }
    if (simulation.function != 0u) {
        sum += call_motion(simulation.function, MotionInput(state.position, state.velocity, f32(state.steps) / f32(kStepsPerSecond),
                                                            scalar(Slot_Life), unit_random(context.origin.birth.key, Salt_Shared)));
    }
    return sum;
}

// Takes a share of the speed above a limit away.
fn slowed(velocity: vec3f, limit: f32, share: f32) -> vec3f {
    return velocity * (1.0 - share * saturate(1.0 - limit / max(length(velocity), 1e-20)));
}

// A bounce is worked out once the play's space is stretched, where its angles are those that are seen.
// `before` is the velocity at the start of the step.
fn respond_to(state: ptr<function, State>, impact: Impact, stride: ptr<function, Stride>, contact: Contact, before: vec3f, pull: vec3f, seconds: f32, stretch: vec3f) {
    let velocity = (*state).velocity * stretch;
    let normal = stretched_normal(stretch, contact.normal);
    let approach = -dot(velocity, normal);
    let along = velocity + normal * approach;
    (*state).position = contact.point;
    // A particle at rest is pressed into its floor by every step, and that is no impact.
    let resting = impact == Impact_Bounce && approach < 2.0 * length(pull * stretch) * seconds + 0.02;
    if (!resting) { (*stride).impact = contact; }
    if (impact == Impact_Bounce) {
        let friction = saturate(scalar(Slot_Friction));
        (*state).velocity = select(along * (1.0 - friction) + normal * approach * scalar(Slot_Bounce), along * exp(-friction * kSlidingLoss * seconds), resting) / stretch;
        // So little is left only by rounding, and has no direction of its own.
        if (length((*state).velocity * stretch) <= 1e-4 * length(velocity)) { (*state).velocity = at_rest(select(velocity / stretch, before, resting)); }
        (*state).position += (*state).velocity * scalar(Slot_Pace) * seconds * (1.0 - contact.share);
    } else if (impact == Impact_Stick) {
        (*state).velocity = at_rest((*state).velocity);
        (*state).status |= kStuck;
    } else {
        (*state).ends = (*stride).times.x + contact.share * seconds * f32(kStepsPerSecond);
        (*state).status |= kKilled;
    }
}

alias Impact = u32;

fn take_steps(context: StepContext, state: ptr<function, State>, count: u32) -> Stride {
    let stream = load_StreamRecord(context.emitter.stream);
    let address = context.emitter.stream + stream.simulation;
    let simulation = load_SimulationRecord(address);
    var stride = Stride(vec2f(vec2u((*state).steps, (*state).steps + count)), kNoContact, (*state).velocity);
    let seconds = (min(stride.times.y, (*state).ends) - stride.times.x) / f32(kStepsPerSecond);
    let start = (*state).position;
    (*state).previous = start;
    if (seconds > 0.0 && !has((*state).status, kStuck)) {
        let pull = acceleration_of(context, *state);
        let before = (*state).velocity;
        var velocity = before + pull * seconds;
        velocity = mix(unrotate(context.pose.rotation, view.wind) / (context.pose.scale * context.pose.stretch), velocity, exp(-max(scalar(Slot_Wind), 0.0) * seconds));
        velocity = slowed(velocity, scalar(Slot_Cruise), 1.0 - exp(-scalar(Slot_Drag) * seconds));
        velocity = slowed(velocity, scalar(Slot_SpeedLimit), saturate(scalar(Slot_Damping) * seconds));
        if (has_stopped(velocity)) { velocity = at_rest(before); }

        var end = start + velocity * scalar(Slot_Pace) * seconds;
        if (scalar(Slot_Orbit) != 0.0) {
            let axis = unit_or(context.axes * stream.orbit_axis, kUp);
            end = turned(end, context.center, axis, scalar(Slot_Orbit) * seconds);
            velocity = turned(velocity, vec3f(), axis, scalar(Slot_Orbit) * seconds);
        }
        var first = kNoContact;
        for (var number = 0u; number < simulation.affectors; number++) {
            // Fields come before colliders.
            let affector = affector_at(address + kSimulationRecordCells, number, context.pose);
            if (affector.record.kind == AffectorKind_Vortex) { end += carried_by(affector, start * affector.stretch, seconds) / affector.stretch - start; }
            let contact = collide(affector, context.pose, start, end);
            if (contact.share < first.share) { first = contact; }
        }
        (*state).position = end;
        (*state).velocity = velocity;
        stride.velocity = velocity;
        if (first.share <= 1.0) { respond_to(state, simulation.impact, &stride, first, before, pull, seconds, context.pose.stretch); }

        let is_held = abs(scalar(Slot_Pace)) < kLeastPace && distance(start, (*state).position) < kLeastPace;
        if (!is_held) {
            (*state).heading = vec3f();
        } else {
            if (all((*state).heading == vec3f())) { (*state).heading = at_rest(before); }
            (*state).previous = (*state).position;
        }
    }
    (*state).steps += count;
    return stride;
}
