// Blends the listed sprites in compute, a tile of pixels at a time, from the nearest back until the tile is opaque.
// The kernel with PLAIN_LOOKS takes the tiles that have no others, and runs after the one without, which takes the rest.
//!include effect/records.h
//!include gpu/dispatch.wgsl
//!include gpu/samples.wgsl
//!include gpu/scan.wgsl
//!include render/webgpu/particles/corner_values.wgsl
//!include render/webgpu/particles/footprint.wgsl
//!include render/webgpu/particles/listed_sprites.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/plain_glow.wgsl
//!include render/webgpu/particles/plain_looks.wgsl
//!include render/webgpu/particles/quad_shading.wgsl
//!include render/webgpu/particles/scene_depth.wgsl
//!include render/webgpu/particles/sprite_data.wgsl
//!include render/webgpu/particles/tile_fragment.wgsl
//!include render/webgpu/particles/tile_masks.wgsl
//!include render/webgpu/particles/tile_output.wgsl
//!include render/webgpu/particles/tile_sum.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl

// Sprites that a workgroup takes at a time. One for each thread would not fit WebGPU's 16 KB.
const kStaged = 224u;
const kStagedWords = kStaged / 32u;
// Once it is staged, a sprite's entry in the queue has these above its number.
const kTestsDepth = 1u << 29u;
const kShapeShift = 30u;
// The shapes 1 and 2 are a segment and a triangle.
const kGlowShape = 3u;

var<workgroup> queue: array<u32, kStaged>;
var<workgroup> staged: array<mat3x4f, kStaged>;
// As the masks of tiles, for this one's columns and rows of pixels and the staged sprites.
var<workgroup> pixel_masks: array<atomic<u32>, 2u * kTileSide * kStagedWords>;
var<workgroup> open_pixels: atomic<u32>;
var<workgroup> shared_count: u32;

fn stage(slot: u32, corner: vec2u) {
    let number = number_of(queue[slot]);
    let sprite = sprites[number];
    let look = load_LookRecord(look_of(sprite));
    let flags = heeded(look.flags);
    var shape = (flags & (LookFlag_Segment | LookFlag_Triangle)) / LookFlag_Segment;
    if (is_plain_glow(sprite, look, clip_space(sprite))) {
        staged[slot] = plain_glow_of(sprite, look, clip_space(sprite), vec2f(corner * shaded_scale()));
        shape = kGlowShape;
    } else {
        staged[slot] = geometry_of(sprite, flags, vec2f(corner * shaded_scale()));
    }
    queue[slot] = number | select(0u, kTestsDepth, has(stream_of(sprite).flags, StreamFlag_DepthTest) && !is_projected(flags)) | (shape << kShapeShift);

    let footprint = shaded_footprint(sprite, flags);
    let lines = vec2u(0u, kTileSide) + slot / 32u * 2u * kTileSide;
    let first = max(footprint.first, corner) - corner + lines;
    let end = min(footprint.first + footprint.size - corner, vec2u(kTileSide)) + lines;
    for (var line = first.x; line < end.x; line++) { atomicOr(&pixel_masks[line], 1u << (slot % 32u)); }
    for (var line = first.y; line < end.y; line++) { atomicOr(&pixel_masks[line], 1u << (slot % 32u)); }
}

// One thread's.
struct Pixel {
    in_tile: vec2u,
    center: vec2f,  // In the host's target.
    scene: Samples,  // The depths there.
}

fn samples_before(pixel: Pixel, depth: Samples) -> Samples {
    return Samples(depth == saturate(depth)) * nearer(depth, pixel.scene);
}

fn blend_glow(front: TileSum, pixel: Pixel, slot: u32) -> TileSum {
    let glow = staged[slot];
    let color = glow[2] * plain_glow_at(glow, vec2f(pixel.in_tile * shaded_scale()) + 0.5);
    var covered = Samples(1.0);
    if (has(queue[slot], kTestsDepth)) { covered = samples_before(pixel, Samples(glow[0].z)); }
    return put_behind(front, color.rgb, color.aaaa, covered);
}

fn blend_fragment(front: TileSum, pixel: Pixel, slot: u32, is_second: bool) -> TileSum {
    let entry = queue[slot];
    let sprite = sprites[entry % kTestsDepth];
    let center = vec2f(pixel.in_tile * shaded_scale()) + 0.5;
    var fragment = Fragment();
    if (kIsPlain || entry >> kShapeShift == 0u) {
        fragment = sprite_fragment(sprite, staged[slot], center);
        if (is_projected(heeded(load_LookRecord(look_of(sprite)).flags))) { fragment.values = decal_values(sprite, fragment.values); }
    } else {
        fragment = triangle_fragment(sprite, (entry >> kShapeShift) * LookFlag_Segment, staged[slot], is_second, center);
    }
    var covered = fragment.covered;
    if (has(entry, kTestsDepth)) { covered *= samples_before(pixel, fragment.depth); }

    var sum = front;
    if (most_of(covered) > 0.0) {
        let blending = shade_quad(fragment.values, fragment.steps, pixel.center, 1.0, select(0u, StreamFlag_DepthTest, has(entry, kTestsDepth)), draw.plan.max_lights);
        sum = put_behind(front, blending.light, blending.opacity, covered);
    }
    return sum;
}

// Each pixel goes through its own sprites at its own pace, so that none waits for another at the end of a word.
fn blend_staged(front: TileSum, pixel: Pixel, words: u32) -> TileSum {
    var sum = front;
    var word = 0u;
    var bits = 0u;
    var is_second = false;
    while (!is_opaque(sum)) {
        for (; bits == 0u && word < words; word++) {
            bits = atomicLoad(&pixel_masks[2u * kTileSide * word + pixel.in_tile.x]) & atomicLoad(&pixel_masks[2u * kTileSide * word + kTileSide + pixel.in_tile.y]);
        }
        if (bits == 0u) { break; }
        let slot = 32u * word - 32u + firstTrailingBit(bits);
        // Of a segment that folds over itself, the second triangle is on top.
        is_second = !kIsPlain && !is_second && queue[slot] >> kShapeShift == 1u;
        if (queue[slot] >> kShapeShift == kGlowShape) { sum = blend_glow(sum, pixel, slot); } else { sum = blend_fragment(sum, pixel, slot, is_second); }
        bits &= bits - u32(!is_second);
    }
    if (is_opaque(sum) && !is_opaque(front)) { atomicSub(&open_pixels, 1u); }
    return sum;
}

@compute @workgroup_size(kScanSize)
fn blend_tiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    const_assert kScanSize == kTileSide * kTileSide && LookFlag_Triangle == 2u * LookFlag_Segment;
    let tile = vec2u(workgroup_number(group) % tile_counts().x, workgroup_number(group) / tile_counts().x);
    if (tile.y >= tile_counts().y) { return; }
    if (thread == 0u) {
        shared_count = blocks_of(tile);
        atomicStore(&open_pixels, kScanSize);
    }
    let blocks = workgroupUniformLoad(&shared_count);
    if (blocks == kOtherKernels) { return; }

    let in_target = min((tile * kTileSide + place_in_tile(thread)) * shaded_scale(), vec2u(view.size) - 1u) + vec2u(view.corner);
    var pixel = Pixel(place_in_tile(thread), vec2f(in_target) + 0.5, Samples(f32(!has(view.flags, ViewFlag_ReversedDepth))));
    if (has(view.flags, ViewFlag_Depth) && blocks > 0u) { pixel.scene = depths_at(in_target); }

    var sum = empty_sum();
    var counted = 0u;  // Blocks.
    var found = 0u;  // Sprites in the last of those, and how many of them have been queued.
    var taken = 0u;
    var queued = 0u;
    while (taken < found || counted < blocks) {
        if (taken == found) {
            found = count_block(tile, counted, thread);
            taken = 0u;
            counted++;
        }
        let more = min(found - taken, kStaged - queued);
        if (thread < more) { queue[queued + thread] = nth_bit(tile, counted - 1u, taken + thread); }
        taken += more;
        queued += more;
        if (queued == kStaged || (queued > 0u && taken == found && counted == blocks)) {
            if (thread < 2u * kTileSide * kStagedWords) { atomicStore(&pixel_masks[thread], 0u); }
            workgroupBarrier();
            if (thread < queued) { stage(thread, tile * kTileSide); }
            workgroupBarrier();
            sum = blend_staged(sum, pixel, groups_for(queued, 32u));
            queued = 0u;
            workgroupBarrier();
            if (thread == 0u) { shared_count = atomicLoad(&open_pixels); }
            if (workgroupUniformLoad(&shared_count) == 0u) { break; }
        }
    }
    finish_tile(tile, thread, sum, shaded_scale());
}
