// What the pool holds for simulated particles: their states, and the rings of events that their children and trails
// read. A position is relative to the play's pose at the particle's `frame_clock`.
//!include core/ticks.h
//!include effect/records.h
//!include effect/simulation_records.h
//!include render/webgpu/particles/pool.wgsl
//!include runtime/effects/play_records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/hash.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/math/int64.wgsl

const kStuck = 1u << 31u;
const kKilled = 1u << 30u;
const kFinished = 1u << 29u;
const kTicksPerStep = f32(kTicksPerSecond) / f32(kStepsPerSecond);

// A particle after a whole number of steps. It is stale unless its tag is the particle's.
struct State {
    position: vec3f,
    tag: u32,
    velocity: vec3f,
    steps: u32,
    status: u32,
    previous: vec3f,  // A step earlier.
    ends: f32,  // When it dies, in steps from its birth.
    // Its last velocity, while the speed curve holds it still and forces go on changing `velocity`. Otherwise zero.
    // In the pool it takes the place of `previous`, which is then its position, and the sign of `ends` says so.
    heading: vec3f,
}

fn tag_of(emitter: EmitterRecord, key: u32) -> u32 {
    return derive(emitter.epoch, key) | 1u;
}

fn load_state(address: u32) -> State {
    let a = pool_cell(address);
    let b = pool_cell(address + 1u);
    let c = pool_cell(address + 2u);
    let is_held = c.w >= 0x80000000u;
    return State(bitcast<vec3f>(a.xyz), a.w, bitcast<vec3f>(b.xyz), b.w % kFinished, b.w - b.w % kFinished, bitcast<vec3f>(select(c.xyz, a.xyz, is_held)),
                 abs(bitcast<f32>(c.w)), bitcast<vec3f>(select(vec3u(), c.xyz, is_held)));
}

fn store_state(address: u32, state: State) {
    set_pool_cell(address, vec4u(bitcast<vec3u>(state.position.xyz), state.tag));
    set_pool_cell(address + 1u, vec4u(bitcast<vec3u>(state.velocity.xyz), state.steps | state.status));
    set_pool_cell(address + 2u, bitcast<vec4u>(select(vec4f(state.previous, abs(state.ends)), vec4f(state.heading, -state.ends), any(state.heading != vec3f()))));
}

// `time` counts steps from birth, and lies within the last step that was taken.
fn position_at(state: State, time: f32) -> vec3f {
    let start = f32(state.steps) - 1.0;
    return mix(state.previous, state.position, saturate((time - start) / clamp(state.ends - start, 1e-6, 1.0)));
}

// A particle at one instant, as its children or its trail need it. It is stale unless its epoch is the emitter's.
struct Event {
    clock: Int64,
    key: u32,
    epoch: u32,
    position: vec3f,
    velocity: vec3f,
    size: f32,
    normal: vec3f,
    angle: f32,
    place: u32,
    serial: u32,  // In a ring, a float's bits: the seconds since emission began. Beside a state, its Birth's serial.
    color: vec4f,
    frame_clock: Int64,
    rotation: u32,  // Of its own axes, packed, if its stream has StreamFlag_LendsAxes.
}

// A rotation packs into 11, 11 and 10 bits by its stereographic projection, to within a quarter of a degree.
const kRotationSteps = vec3f(1023.0, 1023.0, 511.0);

fn pack_rotation(rotation: vec4f) -> u32 {
    let projected = select(rotation.xyz, -rotation.xyz, rotation.w < 0.0) / (1.0 + abs(rotation.w));
    let parts = vec3u(round((projected + 1.0) * kRotationSteps));
    return parts.x | (parts.y << 11u) | (parts.z << 22u);
}

fn unpack_rotation(bits: u32) -> vec4f {
    let projected = vec3f(vec3u(bits & 2047u, (bits >> 11u) & 2047u, bits >> 22u)) / kRotationSteps - 1.0;
    let square = dot(projected, projected);
    return vec4f(2.0 * projected, 1.0 - square) / (1.0 + square);
}

fn pack_halves(v: vec4f) -> vec2u {
    let held = clamp(v, vec4f(-65504.0), vec4f(65504.0));
    return vec2u(pack2x16float(held.xy), pack2x16float(held.zw));
}

fn load_event(address: u32) -> Event {
    let a = pool_cell(address);
    let b = pool_cell(address + 1u);
    let c = bitcast<vec4f>(pool_cell(address + 2u));
    let d = pool_cell(address + 3u);
    let e = pool_cell(address + 4u);
    let last = unpack2x16float(d.y);
    return Event(a.xy, a.z, a.w, bitcast<vec3f>(b.xyz), c.xyz, c.w, vec3f(unpack2x16float(d.x), last.x), last.y, d.z, d.w,
                 vec4f(unpack2x16float(e.x), unpack2x16float(e.y)), e.zw, b.w);
}

fn store_event(address: u32, event: Event) {
    set_pool_cell(address, vec4u(event.clock, event.key, event.epoch));
    set_pool_cell(address + 1u, vec4u(bitcast<vec3u>(event.position.xyz), event.rotation));
    set_pool_cell(address + 2u, bitcast<vec4u>(vec4f(event.velocity, event.size)));
    set_pool_cell(address + 3u, vec4u(pack_halves(vec4f(event.normal, fract(event.angle))), event.place, event.serial));
    set_pool_cell(address + 4u, vec4u(pack_halves(event.color), event.frame_clock));
}

fn simulation_of(emitter: EmitterRecord) -> SimulationRecord {
    return load_SimulationRecord(emitter.stream + load_StreamRecord(emitter.stream).simulation);
}

// A ring's first cell has its events so far, the metres travelled, the event that attached children follow, and the epoch.
fn ring_of(child: EmitterRecord, link: SimulationRecord, parent_slot: u32) -> u32 {
    return child.pool + child.pool_slots * link.slot_cells + parent_slot * (1u + (link.events + u32(has(link.link_flags, LinkFlag_Attached))) * kEventCells);
}

fn in_ring(ring: u32, link: SimulationRecord, number: u32) -> u32 {
    return ring + 1u + (number % link.events) * kEventCells;
}
