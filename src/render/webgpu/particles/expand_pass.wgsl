// Turns each candidate into a particle, and either splats it or appends it to the list of sprites.
// It has variants, since less code compiles and runs faster. With ANY_PARTICLE it takes more than analytic sprites,
// and without SPLATS it lists every sprite.
//!include gpu/coverage.wgsl
//!include gpu/dispatch.wgsl
//!include render/webgpu/particles/expansion.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/plan.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!if ANY_PARTICLE
//!include render/webgpu/particles/expand_any.wgsl
//!else
//!include render/webgpu/particles/expand_sprites.wgsl
//!endif
//!if SPLATS
//!include render/webgpu/particles/splat.wgsl
//!endif

@group(0) @binding(auto) var<storage, read_write> batches: array<vec2u>;  // First sprite, and how many.
@group(0) @binding(auto) var<storage, read_write> sprites: array<SpriteData>;

// wgpu-native does not zero workgroup memory, so every kernel does so itself.
var<workgroup> quad_makers: array<atomic<u32>, kBatchSize / 32u>;  // A bit for each thread that lists a sprite.
var<workgroup> batch: vec2u;
var<workgroup> pixels: atomic<u32>;
var<workgroup> affordable: bool;

// Whether the view's limit on coverage leaves room for this batch.
fn afford_batch() -> bool {
    let own = patches_in(f32(atomicLoad(&pixels)));
    if (own == 0u) { return true; }
    let limit = max_patches(view.size);
    return atomicLoad(&plan.patches) < limit && atomicAdd(&plan.patches, min(own, limit)) < limit;
}

// Takes room in the list of sprites. Returns where it begins, and how many fit.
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
        //!if SPLATS
        clear_splats();
        //!endif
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
    //!if SPLATS
    // A large sprite that finds the list of quads full is splatted too, if a team can cover it.
    let area = found.footprint.size.x * found.footprint.size.y;
    splat_together(thread, found, !has_room && kind == 1u && area != 0u && area <= kWidestSplat * kWidestSplat && affordable);
    //!endif
}
