// The bindings and scratch structures that all particle passes share.
//!include shaders/math/geometry.wgsl
//!include shaders/math/hash.wgsl
//!include core/ticks.h
//!include shaders/math/wide.wgsl
//!include effect/records.h
//!include gpu/dispatch.wgsl
//!include render/webgpu/particles/frame_layout.h
//!include runtime/effects/play_records.h

@group(0) @binding(0) var<uniform> view: ViewUniform;
@group(0) @binding(1) var<storage, read> heap: array<vec4u>;

// Pairs of counts are (sorted, additive).

// The run of a source's births that may be alive: its candidates. kWindowBytes is its size.
struct Window {
    clock: Wide,  // The play's.
    first: Wide,  // A birth's number, a round of shots, or a population's period.
    before: vec2u,  // Candidates of the earlier sources in its span.
    first_shot: u32,
    cycle: f32,
    share: f32,  // Of its particles that show. With none, it is expanded only to be counted.
}

struct SourceSpan {
    candidates: vec2u,
    before: vec2u,
}

// Sorted candidates are numbered first and padded to whole batches. kPlanHeaderBytes precede `span_quads`.
struct Plan {
    sorted_quads: u32,  // The sorter reads this word.
    alive: atomic<u32>,
    appended: array<atomic<u32>, 2>,
    candidates: vec2u,
    next_chunk: u32,
    first_batch: u32,
    batches: u32,
    sorted_batches: u32,
    lights: atomic<u32>,
    patches: atomic<u32>,  // That the view's sprites cover.
    span_quads: array<atomic<u32>, kMaxBatchSpans>,
    source_spans: array<SourceSpan>,
}

// The arguments of an indexed draw, and how many of its quads are real.
struct Draw {
    indices: u32,
    instances: u32,
    unused: array<u32, 3>,
    quads: u32,
    patches: u32,  // As in the plan.
}

fn source_at(number: u32) -> EmitterRecord {
    return load_EmitterRecord(view.sources + number * kEmitterRecordCells);
}

fn look_of(sprite: SpriteData) -> u32 {
    return sprite.look_and_level >> 9u;
}

fn stream_of(sprite: SpriteData) -> StreamRecord {
    return load_StreamRecord(look_of(sprite) - kStreamRecordCells);
}
