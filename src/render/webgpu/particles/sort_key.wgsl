// The order of drawing. A key is the play's order, then a depth that rises toward the eye, then the stream's place.
//!include effect/records.h
//!include render/webgpu/particles/footprint.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/plan.wgsl
//!include render/webgpu/particles/sprite_data.wgsl
//!include runtime/effects/play_records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl

const kDepthShift = 5u;
const kNearestDepth = 0xfffffu;

fn depth_in(key: u32) -> u32 {
    return (key >> kDepthShift) & kNearestDepth;
}

fn with_depth(key: u32, depth: u32) -> u32 {
    return (key & ~(kNearestDepth << kDepthShift)) | (min(depth, kNearestDepth) << kDepthShift);
}

fn sort_key(sprite: SpriteData, play: u32) -> u32 {
    let stream = stream_of(sprite);
    let flags = load_LookRecord(look_of(sprite)).flags;
    var distance = -sprite.center.z;
    if (has(flags, LookFlag_Segment)) {
        distance = -(sprite.center.z + sprite.right.z) / 2.0;
    } else if (has(flags, LookFlag_Triangle)) {
        distance = -(sprite.center.z + sprite.right.z + sprite.up.z) / 3.0;
    } else if (stream.facing == Facing_Flat || stream.facing == Facing_Emitter) {
        // Such a sprite lies on a surface. By its far edge, it is under all that stands on it.
        distance += abs(sprite.right.z) + abs(sprite.up.z);
    }
    // A positive float's bits rise with it: a sign, 4 bits of exponent and 15 of mantissa.
    let size = (bitcast<u32>(clamp(abs(distance) + 1.0, 1.0, 65000.0)) - bitcast<u32>(1.0f)) >> 8u;
    let depth = select(0x80000u + size, 0x7ffffu - size, distance >= 0.0);
    // Heat paints a copy of the scene, which would wipe out any sprite that was drawn before it.
    let layer = select(load_PlayRecord(play).flags >> kPlayOrderShift, 0u, has(flags, LookFlag_Distort));
    return with_depth((layer << kPlayOrderShift) | (stream.sort_bits & kLastPlace), depth);
}

// Whether it lies in few cells even of the fine grid.
fn is_small(footprint: Footprint) -> bool {
    return all(vec2f(footprint.size * kGrid) <= view.size);
}

fn size_of(grid: u32) -> vec2u {
    return kGrid * select(1u, kFineScale, grid == kSmallSprites);
}

// Notes a blended sprite in the grids. Most find a nearer one there, and looking is far cheaper than writing.
fn note_blended(footprint: Footprint, key: u32) {
    for (var grid = kAllSprites; grid <= kSmallSprites; grid += kLargeSprites) {
        if (grid == select(kSmallSprites, kLargeSprites, is_small(footprint))) { continue; }
        let cells = cells_of(footprint, size_of(grid));
        for (var y = cells.y; y <= cells.w; y++) {
            for (var x = cells.x; x <= cells.z; x++) {
                let cell = grid + y * size_of(grid).x + x;
                if (atomicLoad(&plan.nearest_blended[cell]) < key) { atomicMax(&plan.nearest_blended[cell], key); }
            }
        }
    }
}

// Whether a blended sprite may lie over an additive one. If none does, it can be drawn last.
fn is_covered(footprint: Footprint, key: u32) -> bool {
    let small = is_small(footprint);
    for (var grid = select(kAllSprites, kLargeSprites, small); grid <= select(kAllSprites, kSmallSprites, small); grid += kLargeSprites) {
        let cells = cells_of(footprint, size_of(grid));
        for (var y = cells.y; y <= cells.w; y++) {
            for (var x = cells.x; x <= cells.z; x++) {
                if (atomicLoad(&plan.nearest_blended[grid + y * size_of(grid).x + x]) > key) { return true; }
            }
        }
    }
    return false;
}
