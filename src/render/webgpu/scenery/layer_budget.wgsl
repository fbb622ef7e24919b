// How the layers of transparent scenery fit their buffer. See lighting/layers.wgsl.
//!include gpu/coverage.wgsl
//!include render/webgpu/scenery/scenery_layout.h
//!include render/webgpu/scenery/view.wgsl

@group(0) @binding(second_slot) var<uniform> draw: DrawSlot;

fn blended_pixels() -> f32 {
    return f32(draw.coverage.x) * kPixelsPerPatch;
}

// If there would be too many layers, neighbouring pixels share theirs. A fifth of the room is left for the sum's error.
fn layer_stride() -> u32 {
    return max(u32(ceil(sqrt(1.25 * blended_pixels() / f32(max(view.layer_capacity, 1u))))), 1u);
}
