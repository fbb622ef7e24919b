// One 8-bit digit of a stable radix sort, in three kernels.
//!include gpu/dispatch.wgsl
//!include gpu/scan.wgsl
//!include gpu/sorter.h

const kValues = 256u;  // Of a digit, and the threads of a workgroup.

struct Counts {
    totals: array<u32, kValues>,
    blocks: array<array<u32, kValues>>,
}

@group(0) @binding(slot) var<uniform> shift: u32;
@group(0) @binding(auto) var<storage, read> pair_count: u32;
@group(0) @binding(auto) var<storage, read> unsorted: array<vec2u>;
@group(0) @binding(auto) var<storage, read_write> sorted: array<vec2u>;
@group(0) @binding(auto) var<storage, read_write> counts: Counts;

fn digit_of(pair: vec2u) -> u32 {
    return (pair.x >> shift) & (kValues - 1u);
}

var<workgroup> histogram: array<atomic<u32>, kValues>;

@compute @workgroup_size(kValues)
fn count_digits(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let block = workgroup_number(group);
    if (block * kSortBlock >= pair_count) { return; }
    atomicStore(&histogram[thread], 0u);
    workgroupBarrier();
    let end = min((block + 1u) * kSortBlock, pair_count);
    for (var at = block * kSortBlock + thread; at < end; at += kValues) {
        atomicAdd(&histogram[digit_of(unsorted[at])], 1u);
    }
    workgroupBarrier();
    counts.blocks[block][thread] = atomicLoad(&histogram[thread]);
}

var<workgroup> band_sums: array<u32, kValues>;

// Turns each block's count of a value into the count in all blocks before it.
// Each thread takes one value across one band of blocks.
@compute @workgroup_size(kValues)
fn sum_counts(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let bands = kValues / kSortSumColumns;
    let value = group.x * kSortSumColumns + thread % kSortSumColumns;
    let band = thread / kSortSumColumns;
    let blocks = groups_for(pair_count, kSortBlock);
    let first = band * groups_for(blocks, bands);
    let end = min(first + groups_for(blocks, bands), blocks);

    var sum = 0u;
    for (var block = first; block < end; block++) { sum += counts.blocks[block][value]; }
    band_sums[thread] = sum;
    workgroupBarrier();

    var before = 0u;
    for (var other = thread % kSortSumColumns; other < thread; other += kSortSumColumns) { before += band_sums[other]; }
    for (var block = first; block < end; block++) {
        let count = counts.blocks[block][value];
        counts.blocks[block][value] = before;
        before += count;
    }
    if (band == bands - 1u) { counts.totals[value] = before; }
}

const kMaskWords = kValues / 32u;

// For each value, a bit for each thread that holds it. A pair's rank is the bits below its own.
var<workgroup> holders: array<array<atomic<u32>, kValues>, kMaskWords>;
var<workgroup> next_place: array<u32, kValues>;

@compute @workgroup_size(kValues)
fn place_pairs(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let block = workgroup_number(group);
    if (block * kSortBlock >= pair_count) { return; }
    for (var word = 0u; word < kMaskWords; word++) { atomicStore(&holders[word][thread], 0u); }
    workgroupBarrier();  // Only for FXC, which sees a race without it.
    next_place[thread] = scan(thread, vec2u(counts.totals[thread], 0u)).before.x + counts.blocks[block][thread];

    let own_word = thread / 32u;
    let own_bit = 1u << (thread % 32u);
    let end = min((block + 1u) * kSortBlock, pair_count);
    for (var row = block * kSortBlock; row < end; row += kValues) {
        let present = row + thread < end;
        let pair = unsorted[min(row + thread, end - 1u)];
        let digit = digit_of(pair);
        if (present) { atomicOr(&holders[own_word][digit], own_bit); }
        workgroupBarrier();

        var rank = countOneBits(atomicLoad(&holders[own_word][digit]) & (own_bit - 1u));
        for (var word = 0u; word < own_word; word++) { rank += countOneBits(atomicLoad(&holders[word][digit])); }
        if (present) { sorted[next_place[digit] + rank] = pair; }
        workgroupBarrier();

        for (var word = 0u; word < kMaskWords; word++) {
            next_place[thread] += countOneBits(atomicExchange(&holders[word][thread], 0u));
        }
        workgroupBarrier();
    }
}
