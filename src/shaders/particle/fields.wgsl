// Forces that depend on where a particle is. Each is an AffectorRecord and two cells of the slots.
//!include effect/bytecode.h
//!include effect/simulation_records.h
//!include shaders/math/geometry.wgsl
//!include shaders/math/hash.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/particle/pose.wgsl
//!include shaders/particle/slots.wgsl

// Turbulence repeats after this many cells of its lattice. effect/lower_simulation.cpp has the same number.
const kTurbulencePeriod = 256u;

struct Affector {
    record: AffectorRecord,
    position: vec3f,
    amount: f32,
    direction: vec3f,
    extra: f32,
    scale: f32,  // Of its lengths, in the play's.
    stretch: vec3f,  // Takes a point of the play's space to its own.
}

// In the play's space. One that stands in the world has that space stretched, so that it keeps its shape.
fn affector_at(first: u32, number: u32, pose: Pose) -> Affector {
    let a = slots[Slot_Affectors / 4u + 2u * number];
    let b = slots[Slot_Affectors / 4u + 2u * number + 1u];
    var affector = Affector(load_AffectorRecord(first + number * kAffectorRecordCells), a.xyz, a.w, b.xyz, b.w, 1.0, kUnstretched);
    if (affector.record.in_world != 0u) {
        affector.scale = 1.0 / pose.scale;
        affector.stretch = pose.stretch;
        affector.position = unrotate(pose.rotation, a.xyz - pose.position) * affector.scale;
        if (affector.record.kind != AffectorKind_Box) { affector.direction = unrotate(pose.rotation, b.xyz); }
    }
    return affector;
}

// The curl of three smooth value noises, so it has no divergence. Each part's root mean square is about 1.
fn curl_noise(point: vec3f) -> vec3f {
    let cell = floor(point);
    let f = point - cell;
    let u = f * f * (3.0 - 2.0 * f);
    let slope = 6.0 * f * (1.0 - f);
    var curl = vec3f();
    for (var corner = 0u; corner < 8u; corner++) {
        let far = (vec3u(corner) & vec3u(1u, 2u, 4u)) != vec3u();
        let knot = (bitcast<vec3u>(vec3i(cell)) + vec3u(far)) % kTurbulencePeriod;
        let bits = scramble(dot(knot, vec3u(1u, 1u << 8u, 1u << 16u)) + 0x9e3779b9u);
        let potential = vec3f((vec3u(bits) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 511.5 - 1.0;
        let weights = select(1.0 - u, u, far);
        curl += cross(select(-slope, slope, far) * weights.yzx * weights.zxy, potential);
    }
    return curl * 1.06;
}

fn turbulence(field: Affector, position: vec3f) -> vec3f {
    let point = position / max(abs(field.position), vec3f(1e-6)) + field.amount * vec3f(1.0, -1.0, 1.0);
    var sum = vec3f();
    for (var octave = 0.0; octave < field.record.shape; octave += 1.0) { sum += curl_noise(point * exp2(octave) + 17.3 * octave) / exp2(octave); }
    return sum * field.direction;
}

fn turned(point: vec3f, center: vec3f, axis: vec3f, turns: f32) -> vec3f {
    let half = cos_sin(turns / 2.0);
    return center + rotate(vec4f(axis * half.y, half.x), point - center);
}

// From a point straight to a vortex's axis.
fn to_axis(field: Affector, position: vec3f) -> vec3f {
    let axis = unit_or(field.direction, kUp);
    let offset = field.position - position;
    return offset - axis * dot(offset, axis);
}

fn acceleration_in(field: Affector, position: vec3f) -> vec3f {
    switch (field.record.kind) {
        case AffectorKind_Attractor: {
            let offset = field.position - position;
            return unit_or(offset, vec3f()) * field.amount * pow(max(length(offset), max(field.extra * field.scale, 1e-4)), -field.record.shape);
        }
        case AffectorKind_Vortex: { return unit_or(to_axis(field, position), vec3f()) * field.extra; }
        case AffectorKind_Turbulence: { return turbulence(field, position); }
        default: { return vec3f(); }
    }
}

// A vortex carries a particle round, and leaves its velocity alone. Beyond a metre it slows by its falloff.
fn carried_by(vortex: Affector, position: vec3f, seconds: f32) -> vec3f {
    let speed = vortex.amount * pow(max(length(to_axis(vortex, position)), 1.0), -vortex.record.shape);
    return turned(position, vortex.position, unit_or(vortex.direction, kUp), speed * seconds);
}
