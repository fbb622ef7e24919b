// Lists the opaque instances in each frustum, and writes the arguments of their draws. `classify` tests each instance,
// `plan` sums the counts, and `list` writes each survivor to its place. Lists keep the order of their batches, so that
// no race can decide between two surfaces at one depth.
//!include core/ranges.h
//!include gpu/dispatch.wgsl
//!include gpu/scan.wgsl
//!include render/webgpu/scenery/depth_pyramid.wgsl
//!include render/webgpu/scenery/instance.wgsl
//!include render/webgpu/scenery/posing.wgsl
//!include render/webgpu/scenery/scenery_layout.h
//!include render/webgpu/scenery/specks.wgsl
//!include render/webgpu/scenery/view.wgsl
//!include render/webgpu/scenery/visibility.wgsl
//!include runtime/scenery/records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/heap.wgsl

@group(0) @binding(auto) var<storage, read_write> draws: array<Spaced>;
@group(0) @binding(auto) var<storage, read_write> listed: array<u32>;

// A verdict is zero for an instance that is culled. Otherwise it has kWhole or kSpeck, then a level of detail, and in
// its low bits a bit for each triangle of a speck that is drawn.
const kWhole = 1u << 31u;
const kSpeck = 1u << 30u;
const kTriangleMask = (1u << kMaxSpeckTriangles) - 1u;
const kNoRoom = 0xffffffffu;
// Of the view's height. What is smaller hides too little to be worth drawing twice.
const kSmallestOccluder = 1.0 / 32.0;

fn level_of(verdict: u32) -> u32 {
    return (verdict >> kMaxSpeckTriangles) % kMaxLevels;
}

fn span_at(frustum: u32, span: u32) -> u32 {
    return frustum * (view.spans + 1u) + span;
}

fn classify_instance(frustum: u32, batch: BatchRecord, member: u32) -> u32 {
    let hint = view.first_hint + batch.first * kMembersPerSpan + member;
    if (has(view.flags, SceneryFlag_Occluders) && working[hint] != 0u) { return 0u; }
    let cells = instances[member_of(batch, member)];
    let placed = place_instance(cells);
    let mesh = posed_mesh(cells, batch.mesh);
    let visibility = visibility_of(frustum, cells, placed, mesh);
    let occludes = visibility.pixels >= view.size.y * kSmallestOccluder;
    var seen = visibility.seen && (occludes || !has(view.flags, SceneryFlag_Occluders));
    if (frustum == 0u && has(view.flags, SceneryFlag_Occlusion)) {
        seen = seen && !is_occluded(visibility.center, visibility.axes);
        working[hint] = u32(!seen || !occludes);
    }
    if (!seen) { return 0u; }
    let level = visibility.level << kMaxSpeckTriangles;
    let count = mesh.triangles[visibility.level];
    let tiny = visibility.pixels < view.speck_pixels && count <= kMaxSpeckTriangles;
    if (frustum != 0u || !tiny || has(cells.motion_and_flags, InstanceFlag_Special | InstanceFlag_Extended)) { return kWhole | level; }
    return kSpeck | level | covering_triangles(placed, mesh.first_index[visibility.level], count);
}

// Whole instances and then specks for each level, and last the specks' triangles.
var<workgroup> counts: array<atomic<u32>, 2u * kMaxLevels + 1u>;

fn counts_from(first: u32) -> vec4u {
    return vec4u(atomicLoad(&counts[first]), atomicLoad(&counts[first + 1u]), atomicLoad(&counts[first + 2u]), atomicLoad(&counts[first + 3u]));
}

@compute @workgroup_size(kMembersPerSpan)
fn classify(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let number = workgroup_number(group);
    if (number >= view.frustums * view.spans) { return; }
    if (thread <= 2u * kMaxLevels) { atomicStore(&counts[thread], 0u); }
    workgroupBarrier();

    let frustum = number / view.spans;
    let span = number % view.spans;
    let batch = find_batch(0u, view.opaque_batches, span);
    let member = (span - batch.first) * kMembersPerSpan + thread;
    var verdict = 0u;
    if (member < batch.count) { verdict = classify_instance(frustum, batch, member); }
    working[number * kMembersPerSpan + thread] = verdict;
    if (verdict != 0u) { atomicAdd(&counts[level_of(verdict) + select(0u, kMaxLevels, has(verdict, kSpeck))], 1u); }
    if (has(verdict, kTriangleMask)) { atomicAdd(&counts[2u * kMaxLevels], countOneBits(verdict & kTriangleMask)); }
    workgroupBarrier();

    if (thread != 0u) { return; }
    let whole = counts_from(0u);
    let specks = counts_from(kMaxLevels);
    spans.list[span_at(frustum, span)] = MemberSpan(whole, specks, vec4u(), atomicLoad(&counts[2u * kMaxLevels]), 0u);
    if (frustum == 0u && !has(view.flags, SceneryFlag_Occluders)) { atomicAdd(&spans.instances_drawn, dot(whole + specks, vec4u(1u))); }
}

// Where each level begins in the list, given the frustum's total for each.
fn level_starts(frustum: u32, totals: vec4u) -> vec4u {
    return frustum * view.members + vec4u(0u, totals.x, totals.x + totals.y, totals.x + totals.y + totals.z);
}

var<workgroup> speck_triangles: atomic<u32>;

// A workgroup takes a frustum.
@compute @workgroup_size(kScanSize)
fn plan(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let frustum = group.x;
    if (thread == 0u) { atomicStore(&speck_triangles, 0u); }
    workgroupBarrier();
    var totals = vec4u();
    var triangles_before = 0u;
    for (var row = 0u; row <= view.spans; row += kScanSize) {
        let number = row + thread;
        var span = MemberSpan();
        if (number < view.spans) { span = spans.list[span_at(frustum, number)]; }
        let sums = scan(thread, vec2u(span.triangles, 0u));
        let first = triangles_before + sums.before.x;
        let fits = first + span.triangles <= view.speck_capacity;
        if (fits) { atomicMax(&speck_triangles, first + span.triangles); }

        let whole = span.whole + select(span.specks, vec4u(), fits);
        let finer = scan(thread, whole.xy);
        let coarser = scan(thread, whole.zw);
        span.before = totals + vec4u(finer.before, coarser.before);
        span.first_triangle = select(kNoRoom, first, fits);
        if (number <= view.spans) { spans.list[span_at(frustum, number)] = span; }
        totals += vec4u(finer.total, coarser.total);
        triangles_before += sums.total.x;
    }
    storageBarrier();

    for (var number = thread; number < view.opaque_batches; number += kScanSize) {
        let batch = load_BatchRecord(view.table + number * kBatchRecordCells);
        let mesh = load_MeshRecord(batch.mesh);
        let before = spans.list[span_at(frustum, batch.first)].before;
        let own = spans.list[span_at(frustum, batch.first + groups_for(batch.count, kMembersPerSpan))].before - before;
        let first = level_starts(frustum, totals) + before;
        for (var level = 0u; level < mesh.levels; level++) {
            draws[kFirstMeshDraw + frustum * view.draws + batch.first_draw + level].draw = DrawSlot(
                3u * mesh.triangles[level], own[level], mesh.first_index[level], 0u, 0u, first[level], frustum, batch.mesh, vec4u(24u, own[level], 0u, 0u), vec4u());
            if (frustum == 0u && !has(view.flags, SceneryFlag_Occluders) && mesh.triangles[level] > kMaxSpeckTriangles) {
                atomicAdd(&spans.dense_triangles, u32(f32(own[level]) * f32(mesh.triangles[level]) / f32(kTalliedTriangles)));
            }
        }
    }
    if (thread == 0u && frustum == 0u) {
        draws[kSpeckDraw].draw = DrawSlot(3u * atomicLoad(&speck_triangles), 1u, 0u, 0u, 0u, 0u, 0u, 0u, vec4u(), vec4u());
        draws[kBlendedDraw].draw = DrawSlot(0u, 1u, 0u, 0u, 0u, 0u, 0u, 0u, vec4u(), vec4u());
        atomicStore(&spans.dropped, 0u);
        spans.blended_triangles = view.blended_triangles;
    }
}

// One scan of two words does five sums. The first word counts three levels in ten bits each, and the second counts the
// last level and, above it, the specks' triangles.
@compute @workgroup_size(kMembersPerSpan)
fn list(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let number = workgroup_number(group);
    if (number >= view.frustums * view.spans) { return; }
    let frustum = number / view.spans;
    let span = spans.list[span_at(frustum, number % view.spans)];
    let verdict = working[number * kMembersPerSpan + thread];
    let level = level_of(verdict);
    let whole = has(verdict, kWhole) || (verdict != 0u && span.first_triangle == kNoRoom);
    var mask = select(verdict & kTriangleMask, 0u, whole);

    let shift = 10u * (level % 3u);
    let one = u32(whole) << shift;
    let sums = scan(thread, select(vec2u(one, 0u), vec2u(0u, one), level == 3u) + vec2u(0u, countOneBits(mask) << 10u));
    if (!whole && mask == 0u) { return; }

    let batch = find_batch(0u, view.opaque_batches, number % view.spans);
    let instance = member_of(batch, (number % view.spans - batch.first) * kMembersPerSpan + thread);
    if (whole) {
        let first = level_starts(frustum, spans.list[span_at(frustum, view.spans)].before) + span.before;
        listed[first[level] + ((sums.before[level / 3u] >> shift) & 1023u)] = instance;
    }
    let first_index = load_MeshRecord(batch.mesh).first_index[level];
    for (var place = span.first_triangle + (sums.before.y >> 10u); mask != 0u; place++) {
        triangles[place] = vec2u(instance, first_index + 3u * firstTrailingBit(mask));
        mask &= mask - 1u;
    }
}
