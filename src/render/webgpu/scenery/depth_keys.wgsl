// Depths as integers that rise toward the eye, whichever way the target's depth runs. A key is zero at the far plane.
//!include render/webgpu/scenery/scenery_layout.h
//!include render/webgpu/scenery/view.wgsl
//!include shaders/math/flags.wgsl

// Turns a depth's bits into a key, and back.
fn flipped(bits: u32) -> u32 {
    return select(bitcast<u32>(1.0f) - bits, bits, has(view.flags, SceneryFlag_ReversedDepth));
}

fn key_of(depth: f32) -> u32 {
    return flipped(bitcast<u32>(abs(depth)));
}
