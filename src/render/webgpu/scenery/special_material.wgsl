// Sampling a material in the pipelines that cull no faces.
//!include render/webgpu/scenery/view.wgsl
//!include runtime/scenery/records.h
//!include shaders/material/evaluate.wgsl
//!include shaders/material/material_sample.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl

// For what may be mirrored, two-sided, holed or blended. Its alpha is below zero where there is nothing.
fn sample_special_material(input: Varyings, gradients: Gradients, counter_clockwise: bool) -> MaterialSample {
    let material = load_MaterialRecord(input.owner.x >> 1u);
    let front = counter_clockwise != has(input.owner.x, 1u);
    var sampled = MaterialSample();
    sampled.color.a = -1.0;
    if (front || has(material.flags, MaterialFlag_TwoSided)) { sampled = sample_material(input, gradients, select(-1.0, 1.0, front), view.eye, to_eye_from(input.position_and_u.xyz)); }
    if (sampled.color.a < material.cutoff) { sampled.color.a = -1.0; }
    return sampled;
}
