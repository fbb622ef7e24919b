// Sums the pixels that the sprites of a draw cover, and by that chooses between tiles, quads and octagons. If they are
// past the view's limit, it has them shaded at a lower resolution, and only if that is not enough, thinned. It also finds
// where sprites multiply.
//!include effect/records.h
//!include gpu/coverage.wgsl
//!include gpu/dispatch.wgsl
//!include render/webgpu/particles/draw_plan.wgsl
//!include render/webgpu/particles/footprint.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/plan.wgsl
//!include render/webgpu/particles/sprite_data.wgsl
//!include render/webgpu/particles/view.wgsl
//!include render/webgpu/stores/overload.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl

@group(0) @binding(auto) var<storage, read> sprites: array<SpriteData>;
@group(0) @binding(auto) var<storage, read> order: array<vec2u>;
// For each span of quads: the pixels of the blended, the lit and the opaque, and how many are opaque.
@group(0) @binding(auto) var<storage, read_write> sums: array<vec4f>;

var<workgroup> shares: array<vec4f, kSpanSize>;

// Every thread must call it, and the first gets the sum.
fn sum_across(thread: u32, own: vec4f) -> vec4f {
    shares[thread] = own;
    workgroupBarrier();
    var sum = vec4f();
    if (thread < 16u) {
        for (var other = thread; other < kSpanSize; other += 16u) { sum += shares[other]; }
        shares[thread] = sum;
    }
    workgroupBarrier();
    for (var other = 1u; other < 16u && thread == 0u; other++) { sum += shares[other]; }
    return sum;
}

fn note_multiplied(footprint: Footprint, quad: u32) {
    let cells = cells_of(footprint, kGrid);
    for (var y = cells.y; y <= cells.w; y++) {
        for (var x = cells.x; x <= cells.z; x++) { atomicMax(&draw.multiplied[y * kGridColumns + x], quad + 1u); }
    }
}

fn measure_quad(quad: u32) -> vec4f {
    let sprite = sprites[order[draw.plan.first + quad].y];
    let flags = load_LookRecord(look_of(sprite)).flags;
    let outline = outline_of(sprite, flags);
    let footprint = footprint_within(outline);
    let bounds = f32(footprint.size.x * footprint.size.y);
    if (bounds == 0.0) { return vec4f(); }
    if (has(flags, LookFlag_Multiply | LookFlag_Subtract)) { note_multiplied(footprint, quad); }

    var pixels = bounds;
    if (bounds > kPixelsPerPatch) {
        pixels = 0.0;
        for (var first = 0u; first < 2u; first++) { pixels += triangle_pixels(outline[first], outline[first + 1u], outline[first + 2u], view.size); }
    }
    // A tile takes some time to pass over a pixel that is within the bounds alone.
    if (has(view.flags, ViewFlag_Tiles)) { pixels = max(pixels, bounds / 8.0); }
    let opaque = f32(has(flags, LookFlag_WritesDepth) && has(view.flags, ViewFlag_OpaquePass));
    return vec4f(pixels * vec3f(1.0 - opaque, f32(has(flags, LookFlag_Lit)), opaque), opaque);
}

var<workgroup> quad_count: u32;

@compute @workgroup_size(kSpanSize)
fn measure(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let span = workgroup_number(group);
    if (thread == 0u) { quad_count = draw.plan.quads; }
    let quads = workgroupUniformLoad(&quad_count);
    if (span * kSpanSize >= quads) { return; }
    var own = vec4f();
    if (span * kSpanSize + thread < quads) { own = measure_quad(span * kSpanSize + thread); }
    let sum = sum_across(thread, own);
    if (thread == 0u) { sums[span] = sum; }
}

fn takes_tiles(quads: u32, pixels: f32) -> bool {
    let gain = dot(view.tile_gains, vec4f(f32(quads), pixels, min(pixels, view.size.x * view.size.y), 1.0));
    return has(view.flags, ViewFlag_Tiles) && (gain > 0.0 || !has(view.flags, ViewFlag_Quads));
}

fn at_least_one(number: f32) -> u32 {
    return u32(clamp(ceil(number), 1.0, 0x1p24));
}

@compute @workgroup_size(kSpanSize)
fn decide(@builtin(local_invocation_index) thread: u32) {
    let quads = draw.plan.quads;
    var own = vec4f();
    for (var span = thread; span < groups_for(quads, kSpanSize); span += kSpanSize) { own += sums[span]; }
    let sum = sum_across(thread, own);
    if (thread != 0u) { return; }

    let chunks = f32(draw.plan.chunks);
    let load = sum.xyz * chunks / max_pixels(view.size);
    var scale = 1u;
    let cuts_corners = sum.x + sum.z > f32(kOctagonPixels) * f32(quads);
    let whole = arguments_for(quads, cuts_corners);
    draw.plan.cuts_corners = u32(cuts_corners);
    draw.plan.opaque = whole;
    draw.plan.blended = DrawArguments();
    draw.plan.tile_scale = 0u;
    if (takes_tiles(quads, sum.x)) {
        scale = min(at_least_one(sqrt(load.x)), 1024u);
        draw.plan.tile_scale = scale;
    } else if (has(view.flags, ViewFlag_Halved) || (has(view.flags, ViewFlag_Coarse) && load.x > 1.0)) {
        scale = view.coarse_scale;
        draw.plan.coarse = whole;
        draw.plan.upsample.first_four = vec4u(3u, 1u, 0u, 0u);
    }
    if (draw.plan.tile_scale == 0u && (scale == 1u || (has(view.flags, ViewFlag_Halved) && has(view.flags, ViewFlag_Multiplied | ViewFlag_SceneCopy)))) {
        draw.plan.blended = whole;
        if (has(view.flags, ViewFlag_Multiplied)) { draw.plan.by_channel = whole; }
    }
    let stride = at_least_one(load.x / f32(scale * scale));
    let opaque_stride = at_least_one(load.z);
    let max_lights = affordable_lights(sum.y * chunks / f32(scale * scale * stride), view.size);
    draw.plan.stride = stride;
    draw.plan.opaque_stride = opaque_stride;
    draw.plan.max_lights = max_lights;

    let opaque = u32(sum.w);
    let thinned = quads - groups_for(quads - opaque, stride) - groups_for(opaque, opaque_stride);
    let splat_scale = at_least_one(f32(atomicLoad(&plan.splat_patches)) * kPixelsPerPatch / max_pixels(view.size));
    atomicMax(&overload.scale, max(select(scale, 1u, has(view.flags, ViewFlag_Halved)), splat_scale));
    atomicMax(&overload.sprites, atomicAdd(&plan.dropped, thinned) + thinned);
    note_light_limit(max_lights);
}
