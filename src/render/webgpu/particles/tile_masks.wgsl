// Which of the listed sprites reach a tile. Each column and each row of tiles has a bit for each sprite, from the
// nearest, and a tile's sprites are those with both. So the memory does not depend on how large they are, and no list
// can overflow.
//!include effect/records.h
//!include gpu/dispatch.wgsl
//!include gpu/samples.wgsl
//!include gpu/scan.wgsl
//!include render/webgpu/particles/footprint.wgsl
//!include render/webgpu/particles/listed_sprites.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/plain_looks.wgsl
//!include render/webgpu/particles/sprite_data.wgsl
//!include render/webgpu/particles/tile_output.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl

// A workgroup looks through a block of the masks at a time, and each of its threads through so many cells.
const kCellsPerThread = 4u;
const kSpritesPerBlock = 128u * kCellsPerThread * kScanSize;
// Past this many sprites, it is worth noting which tiles any of them reaches.
const kNotedAbove = 32768u;

fn shaded_scale() -> u32 {
    return max(draw.plan.tile_scale, 1u);
}

// Tiles work in shaded pixels. These are the view's own, unless the sprites cover too much: then each stands for a
// square of them. This is how many come before a pixel of the view.
fn shaded_before(pixel: vec2u) -> vec2u {
    var before = pixel;  // With an early return, FXC would take the result for divergent.
    if (draw.plan.tile_scale > 1u) { before = (pixel + draw.plan.tile_scale - 1u) / draw.plan.tile_scale; }
    return before;
}

fn tile_counts() -> vec2u {
    return (shaded_before(vec2u(view.size)) + kTileSide - 1u) / kTileSide;
}

fn tiled_sprites() -> u32 {
    return select(0u, draw.plan.quads, draw.plan.tile_scale != 0u);
}

// The sprite that a bit stands for.
fn number_of(bit: u32) -> u32 {
    return order[draw.plan.first + draw.plan.quads - 1u - bit].y;
}

fn cells_per_line() -> u32 {
    return groups_for(draw.plan.quads, kSpanSize) * (kSpanSize / 128u);
}

fn most_tiles() -> u32 {
    return groups_for(u32(view.size.x), kTileSide) * groups_for(u32(view.size.y), kTileSide);
}

// The cell whose x says whether any sprite may reach a tile, and whose y whether one with a special look may.
fn note_of(tile: vec2u) -> u32 {
    return most_tiles() + tile.y * tile_counts().x + tile.x;
}

// A line is a column or, after those, a row.
fn mask_of(line: u32, cell: u32) -> u32 {
    return 2u * most_tiles() + line * cells_per_line() + cell;
}

// In shaded pixels. `flags` are its look's.
fn shaded_footprint(sprite: SpriteData, flags: u32) -> Footprint {
    var footprint = Footprint();
    if (kSamples > 1u || has(flags, LookFlag_Segment | LookFlag_Triangle | LookFlag_Decal)) {
        footprint = footprint_within(outline_of(sprite, flags));
    } else {
        footprint = find_footprint(clip_space(sprite));
    }
    let first = shaded_before(footprint.first);
    return Footprint(first, shaded_before(footprint.first + footprint.size) - first, footprint.whole);
}

struct Reach {
    first: vec2u,  // In tiles.
    size: vec2u,
    is_special: bool,
}

fn reach_of(sprite: SpriteData) -> Reach {
    let flags = load_LookRecord(look_of(sprite)).flags;
    let footprint = shaded_footprint(sprite, flags);
    if (any(footprint.size == vec2u()) || (has(flags, LookFlag_WritesDepth) && has(view.flags, ViewFlag_OpaquePass))) { return Reach(); }
    let first = footprint.first / kTileSide;
    return Reach(first, (footprint.first + footprint.size + kTileSide - 1u) / kTileSide - first, has(flags, kSpecialLooks));
}

// Takes every `step`th of its tiles, from number `first`.
fn note_tiles(reach: Reach, first: u32, step: u32) {
    for (var at = first; at < reach.size.x * reach.size.y; at += step) {
        let note = note_of(reach.first + vec2u(at % reach.size.x, at / reach.size.x));
        if (reach.is_special) { tiles.cells[note].y = 1u; } else { tiles.cells[note].x = 1u; }
    }
}

// A sprite that reaches more tiles than this has them noted by the whole workgroup.
const kMostNotedAlone = 32u;
const kSpanWords = kSpanSize / 32u;

var<workgroup> wide_count: atomic<u32>;
var<workgroup> wide: array<vec3u, kSpanSize>;  // A Reach, in halves of words.
// The span's part of the masks, for as many lines at a time as there are threads.
var<workgroup> line_bits: array<array<atomic<u32>, kSpanSize>, kSpanWords>;

fn bits_of_line(line: u32, word: u32) -> vec4u {
    return vec4u(atomicExchange(&line_bits[word][line], 0u), atomicExchange(&line_bits[word + 1u][line], 0u),
                 atomicExchange(&line_bits[word + 2u][line], 0u), atomicExchange(&line_bits[word + 3u][line], 0u));
}

fn mark_lines(first: u32, count: u32, first_held: u32, thread: u32) {
    for (var line = max(first, first_held); line < min(first + count, first_held + kSpanSize); line++) {
        atomicOr(&line_bits[thread / 32u][line - first_held], 1u << (thread % 32u));
    }
}

@compute @workgroup_size(kSpanSize)
fn mark_tiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let span = workgroup_number(group);
    if (span * kSpanSize >= tiled_sprites()) { return; }
    for (var word = 0u; word < kSpanWords; word++) { atomicStore(&line_bits[word][thread], 0u); }
    if (thread == 0u) { atomicStore(&wide_count, 0u); }
    workgroupBarrier();

    var reach = Reach();
    if (span * kSpanSize + thread < draw.plan.quads) { reach = reach_of(sprites[number_of(span * kSpanSize + thread)]); }
    let counts = tile_counts();
    for (var first_held = 0u; first_held < counts.x + counts.y; first_held += kSpanSize) {
        mark_lines(reach.first.x, reach.size.x, first_held, thread);
        mark_lines(counts.x + reach.first.y, reach.size.y, first_held, thread);
        workgroupBarrier();
        let cell = mask_of(first_held + thread, span * (kSpanSize / 128u));
        if (first_held + thread < counts.x + counts.y) {
            const_assert kSpanWords == 8u;
            tiles.cells[cell] = bits_of_line(thread, 0u);
            tiles.cells[cell + 1u] = bits_of_line(thread, 4u);
        }
        workgroupBarrier();
    }

    if (reach.is_special || draw.plan.quads > kNotedAbove) {
        if (reach.size.x * reach.size.y <= kMostNotedAlone) {
            note_tiles(reach, 0u, 1u);
        } else {
            wide[atomicAdd(&wide_count, 1u)] = vec3u(reach.first | (reach.size << vec2u(16u)), u32(reach.is_special));
        }
    }
    workgroupBarrier();
    for (var next = 0u; next < atomicLoad(&wide_count); next++) {
        note_tiles(Reach(wide[next].xy & vec2u(0xffffu), wide[next].xy >> vec2u(16u), wide[next].z != 0u), thread, kSpanSize);
    }
}

const kOtherKernels = ~0u;

// How many blocks a tile must look through, or kOtherKernels.
fn blocks_of(tile: vec2u) -> u32 {
    let note = tiles.cells[note_of(tile)];
    let is_reached = draw.plan.quads <= kNotedAbove || any(note != vec4u());
    return select(select(0u, groups_for(tiled_sprites(), kSpritesPerBlock), is_reached), kOtherKernels, (note.y != 0u) == kIsPlain);
}

fn bits_in(tile: vec2u, cell: u32) -> vec4u {
    let within = min(cell, cells_per_line() - 1u);
    return select(vec4u(), tiles.cells[mask_of(tile.x, within)] & tiles.cells[mask_of(tile_counts().x + tile.y, within)], cell == within);
}

fn count_bits(bits: vec4u) -> u32 {
    return dot(countOneBits(bits), vec4u(1u));
}

// Every thread must call it. It returns how many sprites of the block reach the tile, and readies `nth_bit`.
fn count_block(tile: vec2u, block: u32, thread: u32) -> u32 {
    let first = (block * kScanSize + thread) * kCellsPerThread;
    let own = count_bits(bits_in(tile, first)) + count_bits(bits_in(tile, first + 1u)) + count_bits(bits_in(tile, first + 2u)) + count_bits(bits_in(tile, first + 3u));
    workgroupBarrier();
    scan(thread, vec2u(own, 0u));
    return workgroupUniformLoad(&scan_sums[kScanSize - 1u]).x;
}

// A search for the bit that has `rest` others before it, from bit `first` on.
struct Search {
    bits: vec4u,
    first: u32,
    rest: u32,
}

// Goes on to `next` unless the bit is among the `count` that are set in the `width` at hand.
fn narrowed(search: Search, count: u32, width: u32, next: vec4u) -> Search {
    let passes = search.rest >= count;
    return Search(select(search.bits, next, passes), search.first + select(0u, width, passes), search.rest - select(0u, count, passes));
}

// The tile's sprite with so many before it, in the block that was last counted.
fn nth_bit(tile: vec2u, block: u32, rank: u32) -> u32 {
    var owner = 0u;
    var before = 0u;
    for (var step = kScanSize / 2u; step > 0u; step /= 2u) {
        let sum = scan_sums[owner + step - 1u].x;
        owner += select(0u, step, sum <= rank);
        before = select(before, sum, sum <= rank);
    }
    let cell = (block * kScanSize + owner) * kCellsPerThread;
    var search = Search(bits_in(tile, cell), 128u * cell, rank - before);
    for (var next = 1u; next < kCellsPerThread; next++) { search = narrowed(search, count_bits(search.bits), 128u, bits_in(tile, cell + next)); }
    for (var next = 1u; next < 4u; next++) { search = narrowed(search, countOneBits(search.bits.x), 32u, search.bits.yzwx); }
    for (var width = 16u; width > 0u; width /= 2u) { search = narrowed(search, countOneBits(search.bits.x << (32u - width)), width, search.bits >> vec4u(width)); }
    return search.first;
}
