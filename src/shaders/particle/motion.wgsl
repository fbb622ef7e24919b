// Where a particle is at its age. Motion is linear in its causes, so each cause is scaled by a
// response that depends only on drag, age and the emitter's curves.
//!include effect/bytecode.h
//!include effect/records.h
//!include effect/simulation_records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/hash.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/particle/pose.wgsl
//!include shaders/particle/shape.wgsl
//!include shaders/particle/slots.wgsl

// Metres a second. A particle that has stopped keeps this much of its last velocity, which is too little to move it and
// enough to say which way it faces.
const kRestingSpeed = 1e-12;
// Of the speed curve, below which a particle stands still.
const kLeastPace = 1e-5;

fn has_stopped(velocity: vec3f) -> bool {
    return dot(velocity, velocity) < 1e6 * kRestingSpeed * kRestingSpeed;
}

fn at_rest(last_velocity: vec3f) -> vec3f {
    return unit_or(last_velocity, vec3f()) * kRestingSpeed;
}

// The motion that each cause would give if its size were 1.
struct Response {
    gravity: vec4f,  // To the gravity curve of each axis, and in w to any steady acceleration.
    force: vec4f,  // To the force curve of each axis, and in w to the launch velocity.
    cruise: f32,  // To the part of the launch that drag spares.
}

struct Responses {
    travel: Response,
    velocity: Response,
}

// Exact over a span in which the forces and the pace are steady.
fn advance(state: Responses, step: MotionRecord, drag: f32, span: f32) -> Responses {
    let x = drag * span;
    let decay = exp(-x);
    var coast = span * (1.0 - x * (1.0 / 2.0 - x * (1.0 / 6.0 - x / 24.0)));
    var push = span * span * (1.0 / 2.0 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x / 120.0)));
    if (x > 0.125) {
        coast = (1.0 - decay) / drag;
        push = (span - coast) / drag;
    }
    let pull = Response(vec4f(step.gravity, 1.0), vec4f(step.force, 0.0), 0.0);
    let velocity = state.velocity;
    return Responses(
        Response(state.travel.gravity + step.pace * (velocity.gravity * coast + pull.gravity * push),
                 state.travel.force + step.pace * (velocity.force * coast + pull.force * push),
                 state.travel.cruise + step.pace * span),
        Response(velocity.gravity * decay + pull.gravity * coast, velocity.force * decay + pull.force * coast, 1.0));
}

// `table` is the address of the emitter's MotionRecords, or zero if it has no curves.
// A stepped particle gains speed before it moves, which comes to `kick` seconds of its forces at birth.
fn respond(table: u32, age: f32, kick: f32) -> Responses {
    var state = Responses();
    let steps = select(kMotionSteps, 1u, table == 0u);
    let span = select(scalar(Slot_Life) / f32(kMotionSteps), age, table == 0u);
    for (var number = 0u; number == 0u || (number < steps && f32(number) * span < age); number++) {
        var step = MotionRecord(vec3f(), 1.0, vec3f(), 0u);
        if (table != 0u) { step = load_MotionRecord(table + number * kMotionRecordCells); }
        if (number == 0u) { state.velocity = Response(vec4f(step.gravity, 1.0) * kick, vec4f(step.force * kick, 1.0), 1.0); }
        state = advance(state, step, scalar(Slot_Drag), min(span, age - f32(number) * span));
    }
    return state;
}

fn own_motion(response: Response, launch: vec3f) -> vec3f {
    let spared = min(scalar(Slot_Cruise) / max(length(launch), 1e-20), 1.0);
    return launch * mix(response.force.w, response.cruise, spared) + vector(Slot_Force) * response.gravity.w + vector(Slot_CurvedForce) * response.force.xyz;
}

fn fall(response: Response) -> vec3f {
    return vector(Slot_Gravity) * response.gravity.w + vector(Slot_CurvedGravity) * response.gravity.xyz;
}

fn launch_velocity(start: Start, key: u32) -> vec3f {
    let outward = unit_or(vec3f(start.position.x, 0.0, start.position.z), vec3f());
    let velocity = start.direction * scalar(Slot_Speed) + vector(Slot_Velocity) + outward * scalar(Slot_Outward);
    if (scalar(Slot_Scatter) == 0.0) { return velocity; }

    let ahead = unit_or(velocity, kUp);
    let side = normalize(cross(ahead, select(kUp, vec3f(1.0, 0.0, 0.0), abs(ahead.y) > 0.7)));
    let azimuth = cos_sin(unit_random(key, Salt_Scatter));
    let tilt = cos_sin(scalar(Slot_Scatter));
    return length(velocity) * (ahead * tilt.x + (side * azimuth.x + cross(ahead, side) * azimuth.y) * tilt.y);
}

// A particle's place and motion in the world.
struct Body {
    position: vec3f,
    velocity: vec3f,  // Stretched, but before the play's scale and the speed curve; orbit and offsets are no part of it.
}

// Whether the speed curve holds a particle of this age still.
fn is_held(table: u32, age: f32) -> bool {
    if (table == 0u) { return false; }
    let number = min(u32(max(ceil(age / scalar(Slot_Life) * f32(kMotionSteps)), 1.0)), kMotionSteps) - 1u;
    return abs(load_MotionRecord(table + number * kMotionRecordCells).pace) < kLeastPace;
}

// The velocity that a particle had when it last moved. `axes` are its emitter's, in the world.
fn last_velocity(table: u32, age: f32, launch: vec3f, axes: mat3x3f) -> vec3f {
    var last = axes * launch;
    if (table == 0u) { return last; }
    let spared = last * min(scalar(Slot_Cruise) / max(length(launch), 1e-20), 1.0);
    var velocity = last - spared;
    let span = scalar(Slot_Life) / f32(kMotionSteps);
    let x = scalar(Slot_Drag) * span;
    let coast = span * select(1.0 - x / 2.0, (1.0 - exp(-x)) / x, x > 0.01);
    for (var number = 0u; number < kMotionSteps && f32(number + 1u) * span < age; number++) {
        let step = load_MotionRecord(table + number * kMotionRecordCells);
        let pull = axes * (vector(Slot_Force) + vector(Slot_CurvedForce) * step.force) + vector(Slot_Gravity) + vector(Slot_CurvedGravity) * step.gravity;
        velocity = velocity * exp(-x) + pull * coast;
        if (abs(step.pace) >= kLeastPace && !has_stopped(velocity + spared)) { last = velocity + spared; }
    }
    return last;
}

fn move_particle(stream: StreamRecord, table: u32, start: Start, key: u32, age: f32, pose: Pose) -> Body {
    let origin = Start(start.position * stream.shape_scale, start.direction);
    let launch = launch_velocity(origin, key);
    let state = respond(table, age, select(0.0, 0.5 / f32(kStepsPerSecond), has(stream.flags, StreamFlag_Stepped)));
    let pace = scalar(Slot_Pace);
    let half_turn = cos_sin(scalar(Slot_Orbit) / 2.0);
    let orbit = vec4f(stream.orbit_axis * half_turn.y, half_turn.x);
    let own = rotate(orbit, origin.position + pace * own_motion(state.travel, launch)) + vector(Slot_Offset);

    let axes = mat3x3f(stream.axis_x, stream.axis_y, stream.axis_z);
    // Each is a place and a velocity.
    var moved = mat2x3f(axes * own + stream.origin, axes * rotate(orbit, own_motion(state.velocity, launch)));
    var fallen = mat2x3f(pace * fall(state.travel), fall(state.velocity));
    if (is_stretched(pose)) {
        moved = mat2x3f(pose.stretch * moved[0], pose.stretch * moved[1]);
        fallen = mat2x3f(stretched_in_world(pose, fallen[0]), stretched_in_world(pose, fallen[1]));
    }
    let position = rotate(pose.rotation, moved[0]) + fallen[0];
    var velocity = rotate(pose.rotation, moved[1]) + fallen[1];
    if ((stream.facing == Facing_Velocity || stream.facing == Facing_Heading) && (has_stopped(velocity) || is_held(table, age))) {
        var turned = kIdentity;
        for (var axis = 0; axis < 3; axis++) { turned = mat3x3f(turned[1], turned[2], rotate(pose.rotation, sign(pose.stretch) * (axes * rotate(orbit, turned[0])))); }
        velocity = at_rest(stretched_in_world(pose, last_velocity(table, age, launch, turned)));
    }
    return Body(pose.position + pose.scale * position, velocity * select(1.0, -1.0, pace < 0.0));
}
