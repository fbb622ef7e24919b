// Draws opaque meshes and specks, and lights them in the fragment shader.
//!include core/ranges.h
//!include render/webgpu/scenery/instance.wgsl
//!include render/webgpu/scenery/mesh_draw.wgsl
//!include render/webgpu/scenery/mesh_vertex.wgsl
//!include render/webgpu/scenery/special_material.wgsl
//!include render/webgpu/scenery/surface_lighting.wgsl
//!include render/webgpu/scenery/view.wgsl
//!include runtime/scenery/records.h
//!include shaders/material/evaluate.wgsl
//!include shaders/material/material_sample.wgsl

@group(0) @binding(auto) var<storage, read> triangles: array<vec2u>;

@vertex
fn mesh_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) number: u32) -> Varyings {
    return make_vertex(listed[draw.first_listed + number], index, MaterialFlag_Transparent, 0u);
}

@vertex
fn speck_vertex(@builtin(vertex_index) number: u32) -> Varyings {
    let triangle = triangles[number / 3u];
    return make_vertex(triangle.x, index_at(triangle.y + number % 3u), MaterialFlag_Transparent, 0u);
}

fn shade(input: Varyings, sampled: MaterialSample) -> vec4f {
    return vec4f(light_material(sampled, input.position_and_u.xyz, input.clip.xy - view.corner, kMaxLights), 1.0);
}

@fragment
fn plain_fragment(input: Varyings) -> @location(0) vec4f {
    return shade(input, sample_material(input, gradients_of(input), 1.0, view.eye, to_eye_from(input.position_and_u.xyz)));
}

@fragment
fn special_fragment(input: Varyings, @builtin(front_facing) counter_clockwise: bool) -> @location(0) vec4f {
    let sampled = sample_special_material(input, gradients_of(input), counter_clockwise);
    if (sampled.color.a < 0.0) { discard; }
    return shade(input, sampled);
}
