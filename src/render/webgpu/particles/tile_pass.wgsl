// Blends the listed sprites in compute, a tile of pixels at a time, from the nearest back until the tile is opaque.
// Each column and each row of tiles has a bit for each sprite, and a tile's sprites are those with both. So the
// memory does not depend on how large they are, and no list can overflow.
//!include effect/records.h
//!include gpu/dispatch.wgsl
//!include gpu/scan.wgsl
//!include render/webgpu/particles/footprint.wgsl
//!include render/webgpu/particles/light_sums.wgsl
//!include render/webgpu/particles/listed_sprites.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/raster.wgsl
//!include render/webgpu/particles/sprite_light.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/particle/paint.wgsl

// A line is a column or, after those, a row. Each has a cell for each 128 sprites.
@group(0) @binding(auto) var<storage, read_write> masks: array<vec4u>;
@group(0) @binding(auto) var<storage, read_write> light: array<u32>;

// Once a pixel lets less than this share through, the sprites behind it are skipped.
const kOpaqueBelow = 1.0 / 4096.0;

// Tiles work in shaded pixels. These are the view's own, unless the sprites cover too much: then each stands for a
// square of them. This is how many come before a pixel of the view.
fn shaded_before(pixel: vec2u) -> vec2u {
    var before = pixel;  // With an early return, FXC would take the result for divergent.
    if (draw.plan.tile_scale != 1u) { before = (pixel + draw.plan.tile_scale - 1u) / draw.plan.tile_scale; }
    return before;
}

fn in_shaded_pixels(footprint: Footprint) -> Footprint {
    let first = shaded_before(footprint.first);
    return Footprint(first, shaded_before(footprint.first + footprint.size) - first, footprint.whole);
}

fn tile_counts() -> vec2u {
    return (shaded_before(vec2u(view.size)) + kTileSide - 1u) / kTileSide;
}

fn cells_per_line() -> u32 {
    return groups_for(draw.plan.quads, kSpanSize) * (kSpanSize / 128u);
}

// The first line that each sprite touches and how many, for columns and then rows.
var<workgroup> reaches: array<array<u32, kSpanSize>, 2>;

@compute @workgroup_size(kSpanSize)
fn mark_tiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let span = workgroup_number(group);
    if (span * kSpanSize >= draw.plan.quads) { return; }
    let tiles = tile_counts();
    var reach = vec2u();
    if (span * kSpanSize + thread < draw.plan.quads) {
        let footprint = in_shaded_pixels(find_footprint(clip_space(sprite_at(span * kSpanSize + thread))));
        let first = footprint.first / kTileSide;
        reach = (first + vec2u(0u, tiles.x)) | (((footprint.first + footprint.size + kTileSide - 1u) / kTileSide - first) << vec2u(16u));
    }
    reaches[0][thread] = reach.x;
    reaches[1][thread] = reach.y;
    workgroupBarrier();

    for (var line = thread; line < tiles.x + tiles.y; line += kSpanSize) {
        for (var cell = 0u; cell < kSpanSize / 128u; cell++) {
            var bits = vec4u();
            for (var bit = 0u; bit < 32u; bit++) {
                let axis = u32(line >= tiles.x);
                let at = 128u * cell + bit;
                let four = vec4u(reaches[axis][at], reaches[axis][at + 32u], reaches[axis][at + 64u], reaches[axis][at + 96u]);
                bits |= vec4u(line - (four & vec4u(0xffffu)) < (four >> vec4u(16u))) << vec4u(bit);
            }
            masks[line * cells_per_line() + span * (kSpanSize / 128u) + cell] = bits;
        }
    }
}

// Sprites that a workgroup loads into its own memory at a time.
const kStaged = 64u;

var<workgroup> queue: array<u32, kStaged>;
var<workgroup> staged: array<Splat, kStaged>;
// As `masks`, for the tile's columns and rows of pixels and the staged sprites.
var<workgroup> pixel_masks: array<array<atomic<u32>, kStaged / 32u>, 2u * kTileSide>;
var<workgroup> found: u32;
var<workgroup> opaque_pixels: atomic<u32>;

fn stage(number: u32, corner: vec2u) {
    let sprite = sprite_at(queue[number]);
    let clip = clip_space(sprite);
    let in_view = find_footprint(clip);
    staged[number] = prepare_splat(sprite, clip, in_view, 0u);
    let footprint = in_shaded_pixels(in_view);
    let first = max(footprint.first, corner) - corner + vec2u(0u, kTileSide);
    let end = min(footprint.first + footprint.size - corner, vec2u(kTileSide)) + vec2u(0u, kTileSide);
    for (var line = first.x; line < end.x; line++) { atomicOr(&pixel_masks[line][number / 32u], 1u << (number % 32u)); }
    for (var line = first.y; line < end.y; line++) { atomicOr(&pixel_masks[line][number / 32u], 1u << (number % 32u)); }
}

fn color_at(splat: Splat, pixel: vec2u) -> vec4f {
    let paint = unpack_paint(splat.paint, splat.more_color, splat.details);
    let look = load_LookRecord(paint.look);
    var fragment = fragment_of(splat, paint, look, pixel - halves(splat.corner));
    if (has(look.flags, LookFlag_Lit) && any(fragment.color != vec4f())) {
        let center = vec2f(pixel) + 0.5;
        let place = unproject(view.projection, (center / view.size - 0.5) * vec2f(2.0, -2.0), distance_of(fragment.depth));
        fragment.color *= light_on(center, place, fragment.point, vec3f(), false, draw.plan.max_lights);
    }
    return behind_scenery(splat, fragment, pixel - halves(splat.corner));
}

// Puts the staged sprites behind `sum`: light, and the share that still shows through.
fn blend_staged(sum: vec4f, pixel: vec2u) -> vec4f {
    var result = sum;
    for (var word = 0u; word < kStaged / 32u; word++) {
        var bits = atomicLoad(&pixel_masks[pixel.x % kTileSide][word]) & atomicLoad(&pixel_masks[kTileSide + pixel.y % kTileSide][word]);
        for (; bits != 0u && result.a >= kOpaqueBelow; bits &= bits - 1u) {
            let color = color_at(staged[32u * word + firstTrailingBit(bits)], pixel * draw.plan.tile_scale);
            result += vec4f(color.rgb, -color.a) * result.a;
        }
    }
    if (sum.a >= kOpaqueBelow && result.a < kOpaqueBelow) { atomicAdd(&opaque_pixels, 1u); }
    return result;
}

// Puts a sum behind what nearer chunks have left at a pixel of the view.
fn store_behind(sum: vec4f, pixel: vec2u) {
    let plane = light_plane();
    let word = light_word(pixel);
    let clear = 1.0 - bitcast<f32>(light[word + 3u * plane]);
    let amount = to_fixed_point(sum.rgb * clear, 0.5);
    for (var channel = 0u; channel < 3u; channel++) { light[word + channel * plane] = min(light[word + channel * plane], kFull) + amount[channel]; }
    light[word + 3u * plane] = bitcast<u32>(select(1.0 - sum.a * clear, 1.0, sum.a < kOpaqueBelow));
}

@compute @workgroup_size(kScanSize)
fn blend_tiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    const_assert kScanSize == kTileSide * kTileSide;
    let tiles = tile_counts();
    let tile = vec2u(workgroup_number(group) % tiles.x, workgroup_number(group) / tiles.x);
    if (tile.y >= tiles.y) { return; }
    // Each 32 threads are 8 pixels by 4, so that a small sprite keeps few of them waiting.
    let pixel = tile * kTileSide + vec2u((thread & 7u) | ((thread >> 2u) & 8u), ((thread >> 3u) & 3u) | ((thread >> 4u) & 12u));
    if (thread == 0u) { atomicStore(&opaque_pixels, 0u); }

    var sum = vec4f(0.0, 0.0, 0.0, 1.0);
    let cells = cells_per_line();
    for (var done = 0u; done < cells; done += kScanSize) {
        let cell = cells - 1u - done - thread;
        var bits = vec4u();
        if (cell < cells) { bits = masks[tile.x * cells + cell] & masks[(tiles.x + tile.y) * cells + cell]; }
        let sums = scan(thread, vec2u(dot(countOneBits(bits), vec4u(1u)), 0u));
        if (thread == 0u) { found = select(sums.total.x, 0u, atomicLoad(&opaque_pixels) == kScanSize); }
        var rank = sums.before.x;
        var first_of_word = 128u * cell + 96u;

        for (var first = 0u; first < workgroupUniformLoad(&found); first += kStaged) {
            while (rank < first + kStaged && any(bits != vec4u())) {
                if (bits.w == 0u) {
                    bits = bits.wxyz;
                    first_of_word -= 32u;
                    continue;
                }
                let bit = firstLeadingBit(bits.w);
                bits.w ^= 1u << bit;
                queue[rank - first] = first_of_word + bit;
                rank++;
            }
            if (thread < 2u * kTileSide * kStaged / 32u) { atomicStore(&pixel_masks[thread % (2u * kTileSide)][thread / (2u * kTileSide)], 0u); }
            workgroupBarrier();
            if (thread < min(kStaged, sums.total.x - first)) { stage(thread, tile * kTileSide); }
            workgroupBarrier();
            sum = blend_staged(sum, pixel);
            workgroupBarrier();
            if (thread == 0u && atomicLoad(&opaque_pixels) == kScanSize) { found = 0u; }
        }
    }

    if (all(sum == vec4f(0.0, 0.0, 0.0, 1.0))) { return; }
    let first = pixel * draw.plan.tile_scale;
    let end = min(first + draw.plan.tile_scale, vec2u(view.size));
    for (var y = first.y; y < end.y; y++) {
        for (var x = first.x; x < end.x; x++) { store_behind(sum, vec2u(x, y)); }
    }
}
