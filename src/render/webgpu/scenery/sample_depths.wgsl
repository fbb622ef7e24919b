// The buffers in which deferred shading has a word for each sample of the viewport.
//!include gpu/samples.wgsl
//!include render/webgpu/scenery/depth_keys.wgsl
//!include render/webgpu/scenery/view.wgsl

fn word_of(pixel: vec2u, sample: u32) -> u32 {
    return (pixel.y * u32(view.size.x) + pixel.x) * kSamples + sample;
}
