// The buffers in which deferred shading has a word for each sample of the viewport.
//!include gpu/samples.wgsl
//!include render/webgpu/scenery/scenery_layout.h
//!include render/webgpu/scenery/view.wgsl
//!include shaders/math/flags.wgsl

fn word_of(pixel: vec2u, sample: u32) -> u32 {
    return (pixel.y * u32(view.size.x) + pixel.x) * kSamples + sample;
}

// A key rises toward the eye, and is zero at the far plane. This turns a depth's bits into one, and back.
fn flipped(bits: u32) -> u32 {
    return select(bitcast<u32>(1.0f) - bits, bits, has(view.flags, SceneryFlag_ReversedDepth));
}

fn key_of(depth: f32) -> u32 {
    return flipped(bitcast<u32>(abs(depth)));
}
