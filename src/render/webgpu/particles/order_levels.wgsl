// An emitter's `order` counts only within its play, while depth decides between plays. One key serves both: a sprite
// keeps its own depth unless that breaks its play's order, and then moves just far enough. The lowest level never
// moves. Each higher one is raised in front of it, and additive sprites go round the levels that they overlap.
// effect/records.h says what levels and ranks are.
//!include effect/records.h
//!include render/webgpu/particles/footprint.wgsl
//!include render/webgpu/particles/owner.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/plan.wgsl
//!include render/webgpu/particles/sort_key.wgsl
//!include runtime/effects/play_records.h
//!include shaders/math/heap.wgsl

// A level holds its farthest depths counted from the eye, so that both of its parts are maxima, and zero is empty.
const kNear = 0u;
const kFar = 1u;
const kWholeView = 2u * kLevelBands;

struct Ranking {
    first_level: u32,
    levels: u32,  // Zero if order does not matter.
    rank: u32,
}

fn ranking_of(emitter: EmitterRecord) -> Ranking {
    let bits = load_StreamRecord(emitter.stream).sort_bits;
    if (bits >> kLevelsShift == 0u) { return Ranking(); }
    let first = windows[load_PlayRecord(emitter.play).first_emitter].first_level;
    return Ranking(first, select(bits >> kLevelsShift, 0u, first == ~0u), (bits % (1u << kLevelsShift)) >> kRankShift);
}

fn note_in_band(level: u32, band: u32, depth: u32) {
    for (var side = kNear; side <= kFar; side++) {
        let value = select(depth, kNearestDepth - depth, side == kFar);
        if (atomicLoad(&plan.levels[level][side][band]) < value) { atomicMax(&plan.levels[level][side][band], value); }
    }
}

// Notes a blended sprite in its level.
fn note_level(ranking: Ranking, footprint: Footprint, key: u32) {
    let level = ranking.first_level + ranking.rank / 2u;
    let bands = cells_of(footprint, vec2u(kLevelBands));
    for (var x = bands.x; x <= bands.z; x++) { note_in_band(level, x, depth_in(key)); }
    for (var y = bands.y; y <= bands.w; y++) { note_in_band(level, kLevelBands + y, depth_in(key)); }
    note_in_band(level, kWholeView, depth_in(key));
}

// One side of a level, among its sprites that may overlap a footprint: those that share its columns and its rows.
fn level_within(level: u32, side: u32, footprint: Footprint) -> u32 {
    let bands = cells_of(footprint, vec2u(kLevelBands));
    var most = vec2u();
    for (var x = bands.x; x <= bands.z; x++) { most.x = max(most.x, atomicLoad(&plan.levels[level][side][x])); }
    for (var y = bands.y; y <= bands.w; y++) { most.y = max(most.y, atomicLoad(&plan.levels[level][side][kLevelBands + y])); }
    return min(most.x, most.y);
}

// A depth on a level that must lie in front of `bottom`. What is behind is pressed thin there, and keeps its order.
fn raised_depth(depth: u32, farthest: u32, bottom: u32) -> u32 {
    return max(depth, bottom + (max(depth, farthest) - farthest) / 8u);
}

// Once all blended sprites have been noted. `footprint` is an additive sprite's, and empty for a blended one.
fn key_in_order(ranking: Ranking, footprint: Footprint, key: u32) -> u32 {
    var depth = depth_in(key);
    var bottom = 0u;
    for (var number = 0u; number < ranking.levels; number++) {
        let level = ranking.first_level + number;
        let nearest = atomicLoad(&plan.levels[level][kNear][kWholeView]);
        if (nearest == 0u) { continue; }
        let farthest = kNearestDepth - atomicLoad(&plan.levels[level][kFar][kWholeView]);
        let rank = 2u * number + 1u;
        if (rank == ranking.rank) {
            depth = raised_depth(depth_in(key), farthest, bottom);
        } else if (footprint.size.x != 0u) {
            let side = select(kFar, kNear, rank < ranking.rank);
            let bound = level_within(level, side, footprint);
            if (bound != 0u && side == kNear) { depth = max(depth, raised_depth(bound, farthest, bottom) + 1u); }
            if (bound != 0u && side == kFar) { depth = min(depth, raised_depth(kNearestDepth - bound, farthest, bottom) - 1u); }
        }
        bottom = raised_depth(nearest, farthest, bottom) + 2u;
    }
    return with_depth(key, depth);
}
