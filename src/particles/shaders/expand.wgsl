// Turns each candidate into a particle, and splats it or lists it as a quad. A splatted particle is never stored.
//!include particles/shaders/frame.wgsl
//!include particles/shaders/particle.wgsl
//!include particles/shaders/splat.wgsl
//!include particles/shaders/sprite.wgsl

@group(0) @binding(2) var<storage, read> windows: array<Window>;
@group(0) @binding(3) var<storage, read_write> plan: Plan;
@group(0) @binding(4) var<storage, read_write> sprites: array<SpriteData>;
@group(0) @binding(5) var<storage, read_write> batches: array<vec2u>;  // First sprite, and how many.
@group(0) @binding(6) var<storage, read_write> light: array<atomic<u32>>;  // Planes of red, green and blue.
@group(0) @binding(7) var atlas: texture_2d<f32>;
@group(0) @binding(8) var atlas_sampler: sampler;

// wgpu-native does not zero workgroup memory, so every kernel does so itself.
var<workgroup> quad_makers: array<atomic<u32>, kBatchSize / 32u>;
var<workgroup> batch: vec2u;
var<workgroup> living: atomic<u32>;
var<workgroup> splat_count: atomic<u32>;
var<workgroup> splats: array<Splat, kBatchSize>;

struct Owner {
    source: u32,
    candidate: u32,
}

// `kind` is 0 for sorted candidates and 1 for additive ones.
fn find_owner(kind: u32, number: u32) -> Owner {
    var low = 0u;
    var high = groups_for(view.source_count, kSpanSize);
    while (high - low > 1u) {
        let middle = (low + high) / 2u;
        if (plan.source_spans[middle].before[kind] <= number) { low = middle; } else { high = middle; }
    }
    let within_span = number - plan.source_spans[low].before[kind];
    low *= kSpanSize;
    high = min(low + kSpanSize, view.source_count);
    while (high - low > 1u) {
        let middle = (low + high) / 2u;
        if (windows[middle].before[kind] <= within_span) { low = middle; } else { high = middle; }
    }
    return Owner(low, within_span - windows[low].before[kind]);
}

// A DumpData, in a sprite's clothing.
fn dump(source: u32, stream: u32, particle: Particle) -> SpriteData {
    let scale = select(particle.pose.scale, 1.0, has(load_StreamRecord(stream).flags, StreamFlag_PixelSize));
    let rest = vec4f(particle.age, scalar(Slot_Life), scalar(Slot_Rotation), scalar(Slot_Frame));
    return SpriteData(particle.body.position, source, vector(Slot_Size) * scale, particle.key,
                      vector(Slot_Color), bitcast<u32>(scalar(Slot_Opacity)), bitcast<vec4u>(rest));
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
        atomicStore(&splat_count, 0u);
    }
    workgroupBarrier();

    let own_batch = workgroup_number(group);
    let planned = own_batch < plan.batches;
    let kind = u32(plan.first_batch + own_batch >= plan.sorted_batches);
    let number = (plan.first_batch + own_batch - kind * plan.sorted_batches) * kBatchSize + thread;

    var sprite = SpriteData();
    var footprint = Footprint();
    var key = 0u;
    var as_quad = false;
    if (planned && number < plan.candidates[kind]) {
        let owner = find_owner(kind, number);
        let source = source_at(owner.source);
        let window = windows[owner.source];
        let particle = find_particle(source, window, owner.candidate);
        key = particle.key;
        if (particle.alive && has(view.flags, ViewFlag_Count)) { atomicAdd(&living, 1u); }
        if (particle.alive && has(view.flags, ViewFlag_Dump)) {
            sprite = dump(owner.source, source.stream, particle);
            as_quad = true;
        } else if (particle.alive && window.hidden == 0u) {
            sprite = make_sprite(source.stream, particle);
            if (look_of(sprite) != 0u) { footprint = find_footprint(clip_space(sprite)); }
            let area = f32(footprint.size.x * footprint.size.y);
            as_quad = area > 0.0 && (kind == 0u || !footprint.whole || area > view.splat_area);
        }
    }

    // Quads keep their candidates' order within the batch, so that no race can change a picture.
    if (as_quad) { atomicOr(&quad_makers[thread / 32u], 1u << (thread % 32u)); }
    workgroupBarrier();
    if (thread == 0u && planned) {
        batch = reserve_batch(own_batch, kind);
        batches[own_batch] = batch;
        if (has(view.flags, ViewFlag_Count)) { atomicAdd(&plan.alive, atomicLoad(&living)); }
    }
    workgroupBarrier();
    let rank = countOneBits(atomicLoad(&quad_makers[thread / 32u]) & ((1u << (thread % 32u)) - 1u)) +
               (thread / 32u) * countOneBits(atomicLoad(&quad_makers[0]));
    if (as_quad && rank < batch.y) {
        sprites[batch.x + rank] = sprite;
    } else if (kind == 1u && footprint.size.x * footprint.size.y != 0u && has(view.flags, ViewFlag_Splat)) {
        // A large sprite that finds the list of quads full is splatted too.
        splats[atomicAdd(&splat_count, 1u)] = prepare_splat(sprite, clip_space(sprite), footprint, key);
    }
    workgroupBarrier();

    let count = atomicLoad(&splat_count);
    for (var next = thread / kTeamSize; next < count; next += kBatchSize / kTeamSize) { draw_splat(splats[next], thread % kTeamSize); }
}
