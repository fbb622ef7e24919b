// Writes the material sample of each opaque pixel, for deferred lighting.
//!include render/webgpu/scenery/opaque_draws.wgsl
//!include shaders/material/evaluate.wgsl
//!include shaders/material/material_sample.wgsl

@fragment
fn plain_fragment(input: Varyings) -> @location(0) vec4u {
    return pack_material_sample(sample_plain_material(input));
}

@fragment
fn special_fragment(input: Varyings, @builtin(front_facing) counter_clockwise: bool) -> @location(0) vec4u {
    let sampled = sample_special_material(input, counter_clockwise);
    if (sampled.color.a < 0.0) { discard; }
    return pack_material_sample(sampled);
}
