// Puts the listed sprites in their candidates' order, whichever batch finished first, and writes the draw's arguments.
// Those that need sorting come first, each with its key.
//!include effect/records.h
//!include gpu/dispatch.wgsl
//!include gpu/scan.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/plan.wgsl
//!include render/webgpu/particles/sprite_data.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl

@group(0) @binding(auto) var<storage, read> sprites: array<SpriteData>;
@group(0) @binding(auto) var<storage, read> batches: array<vec2u>;
@group(0) @binding(auto) var<storage, read_write> order: array<vec2u>;  // Sort key, and sprite.
@group(0) @binding(auto) var<storage, read_write> draw: Draw;

// Far before near. Equal keys keep their order, so blended sprites at one depth do not flicker.
fn sort_key(sprite: SpriteData) -> u32 {
    // A positive float's bits rise with it: a sign, 4 bits of exponent and 15 of mantissa.
    let flags = load_LookRecord(look_of(sprite)).flags;
    var distance = -sprite.center.z;
    if (has(flags, LookFlag_Segment)) { distance = -(sprite.center.z + sprite.right.z) / 2.0; }
    if (has(flags, LookFlag_Triangle)) { distance = -(sprite.center.z + sprite.right.z + sprite.up.z) / 3.0; }
    let size = (bitcast<u32>(clamp(abs(distance) + 1.0, 1.0, 65535.0)) - bitcast<u32>(1.0f)) >> 8u;
    let depth = select(0x80000u + size, 0x7ffffu - size, distance >= 0.0);
    return stream_of(sprite).sort_bits | (depth << kSortDepthShift);
}

var<workgroup> quads_in_span: u32;

@compute @workgroup_size(kSpanSize)
fn list_quads(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let span = workgroup_number(group);
    if (thread == 0u) { quads_in_span = select(0u, atomicLoad(&plan.span_quads[span]), span * kSpanSize < plan.batches); }
    if (thread == 0u && span == 0u) {
        plan.sorted_quads = min(atomicLoad(&plan.appended[0]), view.sorted_capacity);
        draw.quads = plan.sorted_quads + min(atomicLoad(&plan.appended[1]), view.additive_capacity);
        draw.patches = atomicLoad(&plan.patches);
        draw.indices = 6u * kQuadsPerInstance;
        draw.instances = groups_for(draw.quads, kQuadsPerInstance);
    }
    if (workgroupUniformLoad(&quads_in_span) == 0u) { return; }

    var earlier = 0u;
    for (var other = thread; other < span; other += kSpanSize) { earlier += atomicLoad(&plan.span_quads[other]); }
    var batch = vec2u();
    if (span * kSpanSize + thread < plan.batches) { batch = batches[span * kSpanSize + thread]; }
    let sums = scan(thread, vec2u(batch.y, earlier));
    for (var quad = 0u; quad < batch.y; quad++) {
        let sprite = batch.x + quad;
        var key = 0u;
        if (sprite < view.sorted_capacity) { key = sort_key(sprites[sprite]); }
        order[sums.total.y + sums.before.x + quad] = vec2u(key, sprite);
    }
}
