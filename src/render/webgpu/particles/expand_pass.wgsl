// Turns each candidate into a particle, and either splats it or appends it to a list of sprites.
// It has variants, since less code compiles and runs faster. With ANY_PARTICLE it takes more than analytic sprites,
// heeds `order` and can refill. Without SPLATS it lists every sprite, and without SORTS it sorts none.
//!include effect/records.h
//!include gpu/dispatch.wgsl
//!include render/webgpu/particles/expansion.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/plan.wgsl
//!include render/webgpu/particles/sort_key.wgsl
//!include render/webgpu/particles/sprite_data.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl
//!if ANY_PARTICLE
//!include render/webgpu/particles/expand_any.wgsl
//!include render/webgpu/particles/order_levels.wgsl
//!else
//!include render/webgpu/particles/expand_sprites.wgsl
//!endif
//!if SPLATS
//!include render/webgpu/particles/splat.wgsl
//!endif

// A note for each batch, with a word for each list. Then for each sorted sprite its key, and its candidate with the
// kind in the top bit. In a refill it is the sorted order, of such pairs.
@group(0) @binding(auto) var<storage, read_write> entries: array<vec2u>;
@group(0) @binding(auto) var<storage, read_write> sprites: array<SpriteData>;

// wgpu-native does not zero workgroup memory, so every kernel does so itself.
var<workgroup> listers: array<atomic<u32>, 2u * kBatchSize / 32u>;  // For each list, a bit for each thread that adds to it.
var<workgroup> granted: array<vec2u, 2>;

struct Sorting {
    key: u32,
    needed: bool,
}

// Blended sprites are all expanded before additive ones. They note where they are, so that only the additive ones
// which they may cover need sorting.
fn sorting_of(kind: u32, found: Expansion) -> Sorting {
    let emitter = emitter_at(found.emitter);
    let flags = load_LookRecord(look_of(found.sprite)).flags;
    var sorting = Sorting(sort_key(found.sprite, emitter.play), has(stream_of(found.sprite).flags, StreamFlag_Sorted));
    if (has(flags, LookFlag_Distort)) { return sorting; }
    //!if ANY_PARTICLE
    let ranking = ranking_of(emitter);
    if (ranking.levels != 0u && kind == kBlendedKind) { note_level(ranking, found.footprint, sorting.key); }
    if (ranking.levels != 0u && kind == kAdditiveKind) {
        sorting.key = key_in_order(ranking, found.footprint, sorting.key);
        // The grid has a raised level where it was before.
        sorting.needed |= ranking.levels > 1u && ranking.rank < 2u * ranking.levels;
    }
    //!endif
    if (view.gathers < 2u) { return sorting; }
    if (has(view.flags, ViewFlag_SortsAll)) {
        sorting.needed = true;
    } else if (kind == kBlendedKind) {
        // Splats would not see the depth that it writes.
        note_blended(found.footprint, select(sorting.key, ~0u, has(flags, LookFlag_WritesDepth)));
    } else if (!sorting.needed) {
        sorting.needed = is_covered(found.footprint, sorting.key);
    }
    return sorting;
}

fn listers_of(list: u32) -> vec2u {
    return vec2u(atomicLoad(&listers[2u * list]), atomicLoad(&listers[2u * list + 1u]));
}

// Takes room in a list for a batch. The result says where its part begins and how many fit.
fn reserve_in(list: u32, capacity: u32) -> u32 {
    let wanted = dot(countOneBits(listers_of(list)), vec2u(1u));
    var first = 0u;
    if (wanted != 0u) { first = min(atomicAdd(&plan.appended[list], wanted), capacity); }
    let count = min(wanted, capacity - first);
    granted[list] = vec2u(first, count);
    return first | (count << kEntryBits);
}

fn reserve_batch(batch: u32) {
    let note = vec2u(reserve_in(kSortedList, view.entry_capacity), reserve_in(kAdditiveList, view.additive_capacity));
    let counts = note >> vec2u(kEntryBits);
    if (any(counts != vec2u())) { atomicAdd(&plan.span_sprites[batch / kSpanSize], counts.x | (counts.y << 16u)); }
    entries[batch] = note;
}

@compute @workgroup_size(kBatchSize)
fn expand(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if (thread < 2u * kBatchSize / 32u) { atomicStore(&listers[thread], 0u); }
    if (thread == 0u) {
        atomicStore(&living, 0u);
        //!if SPLATS
        clear_splats();
        //!endif
    }
    workgroupBarrier();

    var refilling = false;
    //!if ANY_PARTICLE
    refilling = plan.step == kRefill;
    //!endif
    let batch = plan.first_batch + workgroup_number(group);
    let planned = batch < plan.end_batch && !refilling;
    var kind = u32(batch >= plan.blended_batches);
    var number = (batch - kind * plan.blended_batches) * kBatchSize + thread;
    var present = planned && number < plan.candidates[kind];
    let refilled = workgroup_number(group) * kBatchSize + thread;
    if (refilling && plan.first_batch + refilled < plan.end_batch) {
        let candidate = entries[plan.first_batch + refilled].y;
        entries[plan.first_batch + refilled].y = refilled;
        kind = candidate >> 31u;
        number = candidate & 0x7fffffffu;
        present = true;
    }

    var found = Expansion();
    if (present) { found = expand_candidate(kind, number); }
    let drawn = found.footprint.size.x * found.footprint.size.y != 0u && !refilling;
    var sorting = Sorting();
    //!if SORTS
    if (drawn && view.entry_capacity != 0u) { sorting = sorting_of(kind, found); }
    //!endif
    var list = select(kNoList, kAdditiveList, found.listed && planned && (plan.step == kNextChunk || !has(view.flags, ViewFlag_Chunked)));
    if (sorting.needed) { list = select(kNoList, kSortedList, plan.step == kGather); }

    // Sprites keep their candidates' order within the batch, so that no race can change a picture.
    if (list != kNoList) { atomicOr(&listers[2u * list + thread / 32u], 1u << (thread % 32u)); }
    workgroupBarrier();
    if (thread == 0u && planned) {
        reserve_batch(batch - plan.first_noted);
        if (is_counting()) { atomicAdd(&plan.alive, atomicLoad(&living)); }
    }
    workgroupBarrier();

    var slot = select(~0u, refilled, refilling && present);
    var has_room = false;
    if (list != kNoList) {
        let earlier = listers_of(list) & select(vec2u((1u << (thread % 32u)) - 1u, 0u), vec2u(~0u, (1u << (thread % 32u)) - 1u), thread >= 32u);
        let rank = dot(countOneBits(earlier), vec2u(1u));
        let entry = granted[list].x + rank;
        has_room = rank < granted[list].y;
        if (has_room && list == kAdditiveList) { slot = view.sorted_capacity + entry; }
        if (has_room && list == kSortedList) {
            entries[view.first_entry + entry] = vec2u(sorting.key, number | (kind << 31u));
            if (entry < view.sorted_capacity) { slot = entry; }
        }
    }
    if (slot != ~0u) { sprites[slot] = found.sprite; }

    var splatted = false;
    //!if SPLATS
    // A plain additive sprite that finds its list full is splatted too.
    splatted = drawn && !has_room && has(view.flags, ViewFlag_Splat) && (!sorting.needed || !has(stream_of(found.sprite).flags, StreamFlag_Sorted));
    splat_together(thread, found.sprite, found.footprint, found.key, splatted);
    //!endif
    if (list != kNoList && !has_room && !splatted) { atomicAdd(&plan.dropped, 1u); }
}
