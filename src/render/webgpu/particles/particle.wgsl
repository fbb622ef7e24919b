// A particle as it is now.
//!include render/webgpu/particles/motion.wgsl
//!include render/webgpu/particles/origin.wgsl
//!include render/webgpu/particles/shape.wgsl

// A point's neighbours, or the point itself where it has none.
struct Knot {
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
    frame: mat3x3f,  // A child's, in its play's axes.
    knot: Knot,
}

// Runs its program, and so fills `slots`. It has no body yet. One that thinning hides has a scale of zero.
fn wake_particle(source: EmitterRecord, window: Window, origin: Origin, uv: vec2f, wanted: u32) -> Particle {
    let stream = load_StreamRecord(source.stream);
    var particle = Particle();
    if (!origin.birth.exists) { return particle; }

    var inputs = inputs_for(source, window, origin);
    inputs.uv = uv;
    let showing = saturate((window.share * 1.1 - unit_random(origin.birth.key, Salt_Thinning)) * 10.0);
    let parts = select(wanted, 0u, showing == 0.0 && !has(stream.flags, StreamFlag_Shines));
    particle.alive = run_program(source.stream, origin.birth, inputs, parts, -round(stream.head_start * f32(kTicksPerSecond)));
    if (!particle.alive || (parts == 0u && !has(stream.flags, StreamFlag_Simulated))) { return particle; }

    slots[Slot_Opacity / 4u].w *= showing;
    particle.key = origin.birth.key;
    particle.age = inputs.age_ticks / f32(kTicksPerSecond);
    particle.pose = pose_for(source, origin.frame_clock, origin.place);
    particle.frame = kSameAxes;
    return particle;
}

const kAllParts = Part_Birth | Part_Step | Part_Drawing;

// A pure function of the time.
fn analytic_body(source: EmitterRecord, particle: Particle) -> Body {
    let stream = load_StreamRecord(source.stream);
    let own_surface = load_PlayRecord(source.play).surface;
    let start = find_start(stream, select(own_surface, source.stream + stream.surface, own_surface == 0u), particle.key);
    let table = select(source.stream + stream.motion, 0u, stream.motion == 0u);
    return move_particle(stream, table, start, particle.key, particle.age + stream.head_start, particle.pose);
}
