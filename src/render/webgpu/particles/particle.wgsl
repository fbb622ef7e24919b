// Evaluating a particle at the present time.
//!include core/ticks.h
//!include effect/bytecode.h
//!include effect/records.h
//!include render/webgpu/particles/origin.wgsl
//!include runtime/effects/play_records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/hash.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/particle/fade.wgsl
//!include shaders/particle/motion.wgsl
//!include shaders/particle/pose.wgsl
//!include shaders/particle/program.wgsl
//!include shaders/particle/shape.wgsl
//!include shaders/particle/slots.wgsl
//!include shaders/particle/window.wgsl

// Where a ribbon or trail passes through a point. A neighbour that is missing is the point itself.
struct Joint {
    before: vec3f,
    after: vec3f,
    continues: bool,
    u: f32,  // From 0 at the tail to 1 at the head.
}

// Its other attributes are in `slots`.
struct Particle {
    alive: bool,
    key: u32,
    age: f32,
    body: Body,
    pose: Pose,
    frame: mat3x3f,  // A child's or a track's, in its play's axes.
    joint: Joint,
}

// Runs the `wanted` parts of its program, and so fills `slots`. The caller fills in its body. If thinning hides it, its
// pose has a scale of zero.
fn evaluate_particle(emitter: EmitterRecord, window: Window, origin: Origin, uv: vec2f, wanted: u32) -> Particle {
    let stream = load_StreamRecord(emitter.stream);
    var particle = Particle();
    if (!origin.birth.exists) { return particle; }

    var inputs = inputs_for(emitter, window, origin);
    inputs.uv = uv;
    let showing = saturate((window.share * 1.1 - unit_random(origin.birth.key, Salt_Thinning)) * 10.0);
    let parts = select(wanted, 0u, showing == 0.0 && !has(stream.flags, StreamFlag_EmitsLight));
    particle.alive = run_program(emitter.stream, origin.birth, inputs, parts, -round(stream.head_start * f32(kTicksPerSecond)));
    if (!particle.alive || (parts == 0u && !has(stream.flags, StreamFlag_Simulated))) { return particle; }

    slots[Slot_Opacity / 4u].w *= showing;
    if (window.fade < 1.0) { fade_particle(load_LookRecord(emitter.stream + kStreamRecordCells), window.fade); }
    particle.key = origin.birth.key;
    particle.age = inputs.age_ticks / f32(kTicksPerSecond);
    particle.pose = pose_for(emitter, origin.frame_clock, origin.place);
    particle.frame = kIdentity;
    return particle;
}

const kAllParts = Part_Birth | Part_Step | Part_Drawing;

// The address of the triangles that a mesh shape has in this play.
fn surface_of(emitter: EmitterRecord) -> u32 {
    let own = load_PlayRecord(emitter.play).surface;
    return select(own, emitter.stream + load_StreamRecord(emitter.stream).surface, own == 0u);
}

// For a particle that keeps no state, and whose motion is a formula of its age.
fn analytic_body(emitter: EmitterRecord, stream: StreamRecord, particle: Particle, start: Start) -> Body {
    let table = select(emitter.stream + stream.motion, 0u, stream.motion == 0u);
    return move_particle(stream, table, start, particle.key, particle.age + stream.head_start, particle.pose);
}
