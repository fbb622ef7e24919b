// What expanding one candidate comes to: a sprite to draw, a light, or a particle for a dump.
//!include effect/bytecode.h
//!include effect/records.h
//!include render/webgpu/particles/footprint.wgsl
//!include render/webgpu/particles/particle.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/plan.wgsl
//!include render/webgpu/particles/sprite.wgsl
//!include render/webgpu/particles/sprite_data.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/particle/slots.wgsl

struct Expansion {
    sprite: SpriteData,
    footprint: Footprint,  // Empty if nothing is drawn.
    listed: bool,  // It cannot be splatted, or is too large to be.
    key: u32,  // The particle's.
    emitter: u32,
}

// The kernel zeroes it, and adds it to the plan's count.
var<workgroup> living: atomic<u32>;

// A DumpData, in the fields of a SpriteData, so that it can go in the same list.
fn dump(emitter: u32, stream: u32, particle: Particle) -> SpriteData {
    let scale = select(particle.pose.scale, 1.0, has(load_StreamRecord(stream).flags, StreamFlag_PixelSize));
    let rest = vec4f(particle.age, scalar(Slot_Life), scalar(Slot_Rotation), scalar(Slot_Frame));
    return SpriteData(particle.body.position, emitter, vector(Slot_Size) * scale, particle.key,
                      vector(Slot_Color), bitcast<u32>(scalar(Slot_Opacity)), bitcast<vec4u>(rest), vec4u());
}

// A LightRecord, in the first fields of a SpriteData.
fn as_light(stream: StreamRecord, particle: Particle) -> SpriteData {
    let size = stream.light_size * particle.pose.scale;
    let color = light_of(vector(Slot_Color), stream.flags) * scalar(Slot_LightIntensity) * (1.0 + size * size);
    if (!is_bounded(particle.body.position) || !is_bounded(color)) { return SpriteData(); }
    return SpriteData(particle.body.position, bitcast<u32>(clamp(scalar(Slot_LightRange) * particle.pose.scale, 0.0, 1e6)), color, bitcast<u32>(size * size),
                      vec3f(), 0u, vec4u(), vec4u());
}

fn is_light(stream: StreamRecord) -> bool {
    return has(stream.flags, StreamFlag_EmitsLight) && scalar(Slot_LightIntensity) > 0.0;
}

// Each particle is counted once, though later steps may expand it again.
fn is_counting() -> bool {
    return has(view.flags, ViewFlag_Count) && (plan.step == kGather || view.gathers == 0u);
}

fn count(stream: StreamRecord) {
    if (stream.births != Births_Trail) { atomicAdd(&living, 1u); }
    if (is_light(stream)) { atomicAdd(&plan.lights, 1u); }
}

// For a job that lists particles or lights, and draws nothing.
fn listing_of(emitter: u32, stream: u32, particle: Particle) -> Expansion {
    var result = Expansion();
    result.sprite = dump(emitter, stream, particle);
    if (has(view.flags, ViewFlag_Lights)) { result.sprite = as_light(load_StreamRecord(stream), particle); }
    result.listed = is_light(load_StreamRecord(stream)) || has(view.flags, ViewFlag_Dump);
    return result;
}

fn sprite_of(emitter: u32, stream: u32, particle: Particle) -> Expansion {
    var result = Expansion();
    result.key = particle.key;
    result.emitter = emitter;
    result.sprite = make_sprite(stream, particle);
    if (look_of(result.sprite) != 0u) { result.footprint = find_footprint(clip_space(result.sprite)); }
    let area = f32(result.footprint.size.x * result.footprint.size.y);
    result.listed = area > 0.0 && (!result.footprint.whole || area > view.splat_area);
    return result;
}
