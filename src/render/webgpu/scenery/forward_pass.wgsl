// Draws opaque meshes and lights them in the fragment shader.
//!include core/ranges.h
//!include render/webgpu/scenery/opaque_draws.wgsl
//!include render/webgpu/scenery/special_material.wgsl
//!include render/webgpu/scenery/surface_lighting.wgsl
//!include render/webgpu/scenery/view.wgsl
//!include shaders/material/evaluate.wgsl
//!include shaders/material/material_sample.wgsl

fn shade(input: Varyings, sampled: MaterialSample) -> vec4f {
    return vec4f(light_material(sampled, input.position_and_u.xyz, input.clip.xy - view.corner, kMaxLights), 1.0);
}

@fragment
fn plain_fragment(input: Varyings) -> @location(0) vec4f {
    return shade(input, sample_plain_material(input));
}

@fragment
fn special_fragment(input: Varyings, @builtin(front_facing) counter_clockwise: bool) -> @location(0) vec4f {
    let sampled = sample_special_material(input, counter_clockwise);
    if (sampled.color.a < 0.0) { discard; }
    return shade(input, sampled);
}
