// The plan numbers the candidates of all emitters in one sequence, and holds the counters that the passes share.
// Each pair of counts is (sorted, additive). particle_layout.h says what a span and a batch are.
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/view.wgsl
//!include runtime/effects/play_records.h
//!include shaders/math/heap.wgsl

struct EmitterSpan {
    candidates: vec2u,
    before: vec2u,
}

// Sorted candidates are numbered first and padded to whole batches. kPlanHeaderBytes precede `span_quads`.
struct Plan {
    sorted_quads: u32,  // The sorter reads this word.
    alive: atomic<u32>,
    appended: array<atomic<u32>, 2>,  // To the list of sprites, in this chunk.
    candidates: vec2u,
    next_chunk: u32,
    first_batch: u32,  // Of this chunk.
    batches: u32,
    sorted_batches: u32,
    lights: atomic<u32>,
    patches: atomic<u32>,  // Of pixels, that the view's sprites cover. See gpu/coverage.wgsl.
    span_quads: array<atomic<u32>, kMaxBatchSpans>,  // The sprites that each span of batches listed.
    emitter_spans: array<EmitterSpan>,
}

@group(0) @binding(auto) var<storage, read_write> plan: Plan;

fn emitter_at(number: u32) -> EmitterRecord {
    return load_EmitterRecord(view.emitters + number * kEmitterRecordCells);
}
