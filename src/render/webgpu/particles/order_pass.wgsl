// Puts the listed sprites in their candidates' order, whichever batch finished first, and plans their draw.
// Those that need sorting come first, each with its key.
//!include gpu/dispatch.wgsl
//!include gpu/scan.wgsl
//!include render/webgpu/particles/draw_plan.wgsl
//!include render/webgpu/particles/footprint.wgsl
//!include render/webgpu/particles/order_levels.wgsl
//!include render/webgpu/particles/owner.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/plan.wgsl
//!include render/webgpu/particles/sort_key.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl

@group(0) @binding(auto) var<storage, read> entries: array<vec2u>;
// A sort key and a sprite. If not all sorted sprites are held, they have their candidates until a refill.
@group(0) @binding(auto) var<storage, read_write> order: array<vec2u>;
@group(0) @binding(auto) var<storage, read_write> workgroups: array<u32, 3>;

fn listed_in(list: u32) -> u32 {
    return min(atomicLoad(&plan.appended[list]), select(view.additive_capacity, view.entry_capacity, list == kSortedList));
}

// Every thread of one workgroup calls it.
fn plan_draw(thread: u32, first: u32, quads: u32, chunks: u32) {
    let whole = arguments_for(quads, false);
    var all_chunks = chunks;
    if (has(view.flags, ViewFlag_Chunked)) { all_chunks += groups_for(plan.candidates[kAdditiveKind], view.additive_capacity); }
    if (thread == 0u) { draw.plan = DrawPlan(quads, first, max(all_chunks, 1u), ~0u, 1u, 1u, 1u, 0u, whole, whole, DrawArguments(), DrawArguments(), DrawArguments()); }
    if (!has(view.flags, ViewFlag_Multiplied)) { return; }
    for (var cell = thread; cell < kGridColumns * kGridRows; cell += kSpanSize) { atomicStore(&draw.multiplied[cell], 0u); }
}

fn unpack_counts(word: u32) -> vec2u {
    return vec2u(word & 0xffffu, word >> 16u);
}

fn sorted_pair(entry: u32, all_held: bool) -> vec2u {
    var pair = entries[view.first_entry + entry];
    if (has(view.flags, ViewFlag_Raised) && pair.y >> 31u == kBlendedKind && pair.x >> kPlayOrderShift != 0u) {
        pair.x = key_in_order(ranking_of(emitter_at(find_owner(kBlendedKind, pair.y).emitter)), Footprint(), pair.x);
    }
    return vec2u(pair.x, select(pair.y, entry, all_held));
}

var<workgroup> sprites_in_span: u32;

@compute @workgroup_size(kSpanSize)
fn list_quads(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let span = workgroup_number(group);
    let batches = plan.end_batch - plan.first_noted;
    if (thread == 0u) {
        sprites_in_span = 0u;
        if (span * kSpanSize < batches) { sprites_in_span = atomicLoad(&plan.span_sprites[span]); }
    }
    if (span == 0u) {
        let sorted = listed_in(kSortedList);
        if (thread == 0u) { plan.sorted = sorted; }
        plan_draw(thread, 0u, sorted + listed_in(kAdditiveList), u32(view.gathers != 0u));
    }
    if (workgroupUniformLoad(&sprites_in_span) == 0u) { return; }

    var earlier = vec2u();
    for (var other = thread; other < span; other += kSpanSize) { earlier += unpack_counts(atomicLoad(&plan.span_sprites[other])); }
    var note = vec2u();
    if (span * kSpanSize + thread < batches) { note = entries[span * kSpanSize + thread]; }
    let counts = note >> vec2u(kEntryBits);
    let firsts = note % (1u << kEntryBits);
    let before = scan(thread, earlier).total + scan(thread, counts).before;

    let sorted = listed_in(kSortedList);
    for (var number = 0u; number < counts.x; number++) { order[before.x + number] = sorted_pair(firsts.x + number, sorted <= view.sorted_capacity); }
    for (var number = 0u; number < counts.y; number++) { order[sorted + before.y + number] = vec2u(0u, view.sorted_capacity + firsts.y + number); }
}

var<workgroup> refills_done: u32;

// Plans the next chunk of the sorted list, for a view in which not all of it may be held. The additive list goes with
// the last, which is the nearest.
@compute @workgroup_size(kSpanSize)
fn plan_refill(@builtin(local_invocation_index) thread: u32) {
    if (thread == 0u) { refills_done = plan.refills; }
    let chunk = workgroupUniformLoad(&refills_done);
    let chunks = max(groups_for(plan.sorted, view.sorted_capacity), 1u);
    let first = min(chunk * view.sorted_capacity, plan.sorted);
    let end = min(first + view.sorted_capacity, plan.sorted);
    plan_draw(thread, first, end - first + select(0u, listed_in(kAdditiveList), chunk + 1u == chunks), chunks);
    if (thread != 0u) { return; }
    plan.refills = chunk + 1u;
    plan.step = kRefill;
    plan.first_batch = first;
    plan.end_batch = end;
    workgroups = in_rows(select(0u, groups_for(end - first, kBatchSize), chunks > 1u));
}
