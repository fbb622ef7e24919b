// The plan numbers the candidates of all emitters in one sequence, and holds the counters that the passes share.
// Candidates are of two kinds, and sprites go in two lists. particle_layout.h says what a span and a batch are.
//!include gpu/dispatch.wgsl
//!include gpu/encoder.h
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/view.wgsl
//!include runtime/effects/play_records.h
//!include shaders/math/heap.wgsl

const kBlendedKind = 0u;
const kAdditiveKind = 1u;  // And all candidates of a job that draws nothing.

const kSortedList = 0u;
const kAdditiveList = 1u;  // It is drawn last, in any order. Lights and dumped particles go in it too.
const kNoList = 2u;

// What a dispatch of the expand kernel is for.
const kGather = 0u;
const kNextChunk = 1u;  // Of the additive list alone.
const kRefill = 2u;  // Makes the sprites of a run of the sorted list again, since not all could be held.

// The depths of the sprites on one level of one play: first the nearest, and then the farthest. Each has a word for
// each column, each row and the whole view. kLevelBytes is its size.
alias OrderLevel = array<array<atomic<u32>, 2u * kLevelBands + 1u>, 2>;

// Where each grid of blended sprites begins: that of all, that of the large ones, and the fine one of the small ones.
const kAllSprites = 0u;
const kLargeSprites = kGridColumns * kGridRows;
const kSmallSprites = 2u * kLargeSprites;
const kAllGridCells = kSmallSprites + kLargeSprites * kFineScale * kFineScale;

// Blended candidates are numbered first and padded to whole batches. kPlanHeaderBytes precede `span_sprites`.
struct Plan {
    sorted: u32,  // The sorter reads this word.
    alive: atomic<u32>,
    appended: array<atomic<u32>, 2>,  // To each list.
    candidates: vec2u,  // Of each kind.
    steps: u32,  // Planned so far.
    first_batch: u32,  // Of this step. In a refill, the first entry and the end.
    end_batch: u32,
    blended_batches: u32,
    lights: atomic<u32>,
    splat_patches: atomic<u32>,  // See gpu/coverage.wgsl.
    step: u32,
    first_noted: u32,  // The batch from which the notes of batches and their spans count.
    refills: u32,
    dropped: atomic<u32>,
    levels_taken: atomic<u32>,
    span_sprites: array<atomic<u32>, kMaxBatchSpans>,  // What each span of batches listed, in 16 bits for each list.
    nearest_blended: array<atomic<u32>, kAllGridCells>,  // Sort keys.
    levels: array<OrderLevel>,
}

@group(0) @binding(auto) var<storage, read_write> plan: Plan;

fn emitter_at(number: u32) -> EmitterRecord {
    return load_EmitterRecord(view.emitters + number * kEmitterRecordCells);
}

// The arguments of a dispatch of so many workgroups.
fn in_rows(groups: u32) -> array<u32, 3> {
    return array(min(groups, kWorkgroupsPerRow), groups_for(groups, kWorkgroupsPerRow), 1u);
}
