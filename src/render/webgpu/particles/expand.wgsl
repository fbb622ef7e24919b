// Turns each candidate into a particle, and splats it or lists it as a quad. A splatted particle is never stored.
// With it go any_particle.wgsl or sprites_only.wgsl, and splat.wgsl or no_splat.wgsl.
//!include gpu/coverage.wgsl
//!include render/webgpu/particles/frame.wgsl
//!include render/webgpu/particles/particle.wgsl
//!include render/webgpu/particles/raster.wgsl
//!include render/webgpu/particles/sprite.wgsl

const kOwnSlotCells = kDrawingCells;

@group(0) @binding(5) var<storage, read_write> batches: array<vec2u>;  // First sprite, and how many.
@group(0) @binding(11) var<storage, read_write> sprites: array<SpriteData>;

// wgpu-native does not zero workgroup memory, so every kernel does so itself.
var<workgroup> quad_makers: array<atomic<u32>, kBatchSize / 32u>;
var<workgroup> batch: vec2u;
var<workgroup> living: atomic<u32>;
var<workgroup> pixels: atomic<u32>;
var<workgroup> affordable: bool;

// A DumpData, in a sprite's clothing.
fn dump(source: u32, stream: u32, particle: Particle) -> SpriteData {
    let scale = select(particle.pose.scale, 1.0, has(load_StreamRecord(stream).flags, StreamFlag_PixelSize));
    let rest = vec4f(particle.age, scalar(Slot_Life), scalar(Slot_Rotation), scalar(Slot_Frame));
    return SpriteData(particle.body.position, source, vector(Slot_Size) * scale, particle.key,
                      vector(Slot_Color), bitcast<u32>(scalar(Slot_Opacity)), bitcast<vec4u>(rest), vec4u());
}

// A LightRecord, likewise.
fn as_light(stream: StreamRecord, particle: Particle) -> SpriteData {
    let size = stream.light_size * particle.pose.scale;
    let color = light_of(vector(Slot_Color), stream.flags) * scalar(Slot_LightIntensity) * (1.0 + size * size);
    if (!usable(particle.body.position) || !usable(color)) { return SpriteData(); }
    return SpriteData(particle.body.position, bitcast<u32>(clamp(scalar(Slot_LightRange) * particle.pose.scale, 0.0, 1e6)), color, bitcast<u32>(size * size),
                      vec3f(), 0u, vec4u(), vec4u());
}

struct Expansion {
    sprite: SpriteData,
    footprint: Footprint,  // Empty unless it can be splatted.
    pixels: f32,
    listed: bool,
    key: u32,
}

fn shines(stream: StreamRecord) -> bool {
    return has(stream.flags, StreamFlag_Shines) && scalar(Slot_LightIntensity) > 0.0;
}

fn count(stream: StreamRecord) {
    if (stream.births != Births_Trail) { atomicAdd(&living, 1u); }
    if (shines(stream)) { atomicAdd(&plan.lights, 1u); }
}

// What a dump or the list of lights wants of a living particle.
fn listing_of(source: u32, stream: u32, particle: Particle) -> Expansion {
    var result = Expansion();
    result.sprite = dump(source, stream, particle);
    if (has(view.flags, ViewFlag_Lights)) { result.sprite = as_light(load_StreamRecord(stream), particle); }
    result.listed = shines(load_StreamRecord(stream)) || has(view.flags, ViewFlag_Dump);
    return result;
}

fn sprite_of(kind: u32, stream: u32, particle: Particle) -> Expansion {
    var result = Expansion();
    result.key = particle.key;
    result.sprite = make_sprite(stream, particle);
    if (look_of(result.sprite) != 0u) { result.footprint = find_footprint(clip_space(result.sprite)); }
    let area = f32(result.footprint.size.x * result.footprint.size.y);
    result.pixels = area;
    result.listed = area > 0.0 && (kind == 0u || !result.footprint.whole || area > view.splat_area);
    return result;
}

fn afford_batch() -> bool {
    let own = patches_in(f32(atomicLoad(&pixels)));
    if (own == 0u) { return true; }
    let most = max_patches(view.size);
    return atomicLoad(&plan.patches) < most && atomicAdd(&plan.patches, min(own, most)) < most;
}

fn reserve_batch(number: u32, kind: u32) -> vec2u {
    let wanted = countOneBits(atomicLoad(&quad_makers[0])) + countOneBits(atomicLoad(&quad_makers[1]));
    if (wanted == 0u) { return vec2u(); }
    let capacity = select(view.sorted_capacity, view.additive_capacity, kind == 1u);
    let first = min(atomicAdd(&plan.appended[kind], wanted), capacity);
    let granted = min(wanted, capacity - first);
    atomicAdd(&plan.span_quads[number / kSpanSize], granted);
    return vec2u(first + kind * view.sorted_capacity, granted);
}

@compute @workgroup_size(kBatchSize)
fn expand(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if (thread == 0u) {
        atomicStore(&quad_makers[0], 0u);
        atomicStore(&quad_makers[1], 0u);
        atomicStore(&living, 0u);
        atomicStore(&pixels, 0u);
        clear_splats();
    }
    workgroupBarrier();

    let own_batch = workgroup_number(group);
    let planned = own_batch < plan.batches;
    let kind = u32(plan.first_batch + own_batch >= plan.sorted_batches);
    let number = (plan.first_batch + own_batch - kind * plan.sorted_batches) * kBatchSize + thread;

    var found = Expansion();
    if (planned && number < plan.candidates[kind]) { found = expand_candidate(kind, number); }
    let as_quad = found.listed;

    // Quads keep their candidates' order within the batch, so that no race can change a picture.
    if (as_quad) { atomicOr(&quad_makers[thread / 32u], 1u << (thread % 32u)); }
    if (as_quad || found.pixels >= kPixelsPerPatch) { atomicAdd(&pixels, u32(clamp(found.pixels, 0.0, 0x1p25))); }
    workgroupBarrier();
    if (thread == 0u && planned) {
        affordable = afford_batch();
        batch = vec2u();
        if (affordable) { batch = reserve_batch(own_batch, kind); }
        batches[own_batch] = batch;
        if (has(view.flags, ViewFlag_Count)) { atomicAdd(&plan.alive, atomicLoad(&living)); }
    }
    workgroupBarrier();
    let rank = countOneBits(atomicLoad(&quad_makers[thread / 32u]) & ((1u << (thread % 32u)) - 1u)) +
               (thread / 32u) * countOneBits(atomicLoad(&quad_makers[0]));
    let has_room = as_quad && rank < batch.y;
    if (has_room) { sprites[batch.x + rank] = found.sprite; }
    // A large sprite that finds the list of quads full is splatted too, if a team can cover it.
    let area = found.footprint.size.x * found.footprint.size.y;
    splat_together(thread, found, !has_room && kind == 1u && area != 0u && area <= kWidestSplat * kWidestSplat && affordable);
}
